package dev.mctm.tests;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** The Maven that runs these tests. */
final class Maven implements BuildTool {
    /** Full coordinates, which need nothing in the pom. */
    static final String PLUGIN = "dev.mctm:mctm-maven-plugin:" + Project.VERSION + ":";

    private static final String HOME = System.getProperty("maven.installation");
    private static final WarmJvms WARM = new WarmJvms(
            "-XX:ReservedCodeCacheSize=256m",
            "-Dmaven.home=" + HOME,
            "-cp",
            HOME + "/boot/*",
            "src/warm/WarmMaven.java");

    private final String localRepository;

    Maven() {
        this(System.getProperty("maven.repository"));
    }

    Maven(String localRepository) {
        this.localRepository = localRepository;
    }

    Output run(Project project, String... arguments) {
        return run(project, List.of(arguments));
    }

    Output run(Project project, List<String> arguments, String... settings) {
        List<String> words = new ArrayList<>(
                List.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + localRepository));
        words.addAll(arguments);
        for (String setting : settings) {
            words.add("-Dmctm." + setting);
        }
        if (WarmJvms.canBuild(project) && !Files.exists(project.dir.resolve(".mvn/jvm.config"))) {
            return WARM.build(project, words);
        }
        words.add(0, HOME + (OS.WINDOWS.isCurrentOs() ? "/bin/mvn.cmd" : "/bin/mvn"));
        return project.run(words);
    }

    @Override
    public Output test(Project project) {
        return run(project, "test");
    }

    @Override
    public Output under(String command, Project project, String... settings) {
        return run(project, List.of(PLUGIN + command), settings);
    }

    @Override
    public Output show(Project project, String command, String... settings) {
        return run(project, List.of("--quiet", PLUGIN + command), settings);
    }

    @Override
    public String buildFile() {
        return "pom.xml";
    }

    @Override
    public String buildDir() {
        return "target";
    }

    @Override
    public Path planFile(Path module) {
        return module.resolve("target/mctm/default-test/plan.json");
    }

    @Override
    public Path reportsDir(Path module) {
        return module.resolve("target/surefire-reports");
    }

    @Override
    public List<String> classOrder(Output output) {
        return output.find("^\\[INFO] Running (\\S+)$");
    }
}
