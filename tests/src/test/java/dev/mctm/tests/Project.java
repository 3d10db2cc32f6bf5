package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A git repository made from one of {@code projects/}, and the environment in which it is built. */
final class Project {
    /** Where {@code make test-e2e} has deployed the plugins. */
    static final URI DEPLOYED = Path.of(System.getProperty("deployed")).toUri();

    static final String VERSION = System.getProperty("plugin.version");

    final Path dir;

    /** With any variable here, each build starts the real {@code mvn} or {@code gradle}, and no warm JVM runs it. */
    final Map<String, String> environment = new HashMap<>();

    Project(Path dir) {
        this.dir = dir;
    }

    /** In a folder whose name needs quoting, as many do. */
    static Project create(String name, Path parent) {
        Project project = new Project(parent.resolve("my " + name + " (1)"));
        Output.of(Path.of("."), Map.of(), List.of("sh", "create-project.sh", name, project.dir.toString()))
                .passed();
        return project;
    }

    Output run(List<String> command) {
        return Output.of(dir, environment, command);
    }

    String git(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=t@example.com"));
        command.addAll(List.of(arguments));
        return run(command).passed().out();
    }

    void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(dir.resolve(file));
        assertThat(text).contains(from);
        write(file, text.replace(from, to));
    }

    void write(String file, String text) throws IOException {
        Files.createDirectories(dir.resolve(file).getParent());
        Files.writeString(dir.resolve(file), text.replace("@version@", VERSION));
    }

    /** The tests that called {@code Trace.ran()}, in order and once each. */
    List<String> traced() throws IOException {
        return Files.readAllLines(dir.resolve("ran.log")).stream().distinct().toList();
    }

    void hideRust() {
        environment.put(
                "PATH",
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .filter(folder -> !Files.exists(Path.of(folder, "cargo")))
                        .collect(Collectors.joining(File.pathSeparator)));
    }

    void commit() {
        git("add", ".");
        git("commit", "--allow-empty", "--message", "Change something");
    }

    /** Puts a commit that touches no code on top of the work so far, so that none of that is the change at hand. */
    void settle() throws IOException {
        commit();
        write("README.md", "This follows " + git("rev-parse", "HEAD"));
        commit();
    }
}
