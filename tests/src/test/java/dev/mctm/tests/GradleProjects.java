package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How Gradle builds are laid out. They run as part of {@link GradleTest}, to share its daemon. */
abstract class GradleProjects {
    static final String BUILD = "build.gradle";
    static final String SETTINGS = "settings.gradle";

    private static final String INIT_SCRIPT = "mctm.init.gradle";
    private static final String UNITS = "model/src/main/java/model/Units.java";
    private static final String REPOSITORIES = "pluginManagement { repositories { mavenLocal(); mavenCentral() } }\n";
    private static final String PLUGIN = "plugins { id 'dev.mctm' version '" + Project.VERSION + "' }\n";
    private static final String LIBRARY = """
            apply plugin: 'java-library'
            group = 'reactor'
            repositories.mavenCentral()
            testing.suites.test.useJUnitJupiter('5.14.5')
            """;

    final Gradle gradle = new Gradle();

    @TempDir
    Path temp;

    @Test
    @EveryVersion
    void fromTheSettingsItCoversEveryProjectUnderConfigureOnDemand() throws IOException {
        Project reactor = Project.create("reactor", temp);
        reactor.git("rm", INIT_SCRIPT);
        reactor.write(SETTINGS, REPOSITORIES + PLUGIN + Files.readString(reactor.dir.resolve(SETTINGS)));
        reactor.edit(BUILD, "subprojects {", "mctm { budget = '2tests' }\nsubprojects {");
        reactor.settle();
        reactor.edit(UNITS, "kilograms * 1000", "1000 * kilograms");

        Output output =
                gradle.run(reactor, "--configure-on-demand", "--parallel", ":model:test", ":orders:test", "--minimize");

        assertSharedTwoTests(reactor, output);
    }

    @Test
    @EveryVersion
    void isolatedProjectsShareTheRootsBudgetAndOneOutput() throws IOException {
        Project reactor = Project.create("reactor", temp);
        reactor.git("rm", INIT_SCRIPT);
        reactor.write("gradle.properties", "org.gradle.unsafe.isolated-projects=true");
        reactor.write(SETTINGS, REPOSITORIES + "include 'model', 'orders'");
        reactor.write(BUILD, PLUGIN + "mctm { budget = '2tests' }");
        reactor.write("model/" + BUILD, LIBRARY);
        reactor.write("orders/" + BUILD, PLUGIN + LIBRARY + "dependencies { api project(':model') }");
        reactor.settle();
        reactor.edit(UNITS, "kilograms * 1000", "1000 * kilograms");
        Path plans = temp.resolve("plans.json");

        gradle.show(reactor, "plan", "format=json", "output=" + plans).passed();
        Output output = gradle.run(reactor, "test", "mctmStats", "--minimize");

        assertThat(Plan.parseEach(Files.readString(plans)))
                .flatMap(Plan::selected)
                .hasSize(2);
        assertSharedTwoTests(reactor, output);
    }

    @Test
    @EveryVersion
    void anIncludedBuildTakesTheOuterBuildsFlagsBudgetAndChange() throws IOException {
        Project reactor = Project.create("reactor", temp);
        reactor.write(SETTINGS, "include 'orders'\nincludeBuild 'model'");
        reactor.write(BUILD, "mctm { budget = '2tests' }");
        reactor.write("model/" + SETTINGS, "");
        reactor.write("model/" + BUILD, LIBRARY);
        reactor.write("orders/" + BUILD, LIBRARY + "dependencies { api 'reactor:model' }");
        reactor.settle();
        reactor.edit(UNITS, "kilograms * 1000", "1000 * kilograms");

        assertSharedTwoTests(reactor, gradle.run(reactor, ":model:test", ":orders:test", "--minimize"));
    }

    private void assertSharedTwoTests(Project reactor, Output output) {
        assertThat(output.passed().linesWith("one budget of 2tests")).hasSize(1);
        assertThat(gradle.ran(reactor.dir.resolve("model"))).containsExactly("model.UnitsTest#convertsKilograms");
        assertThat(gradle.ran(reactor.dir.resolve("orders"))).containsExactly("orders.OrderTest#weighsByTheCrate");
    }

    @Test
    void aTaskOfNoSourceSetFollowsAChangeThroughJarsAndSplitsIntoShards() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(BUILD, "mctm {", """
                def tests = tasks.register('testJar', Jar) { from sourceSets.test.output; archiveClassifier = 'tests' }
                tasks.register('packaged', Test) {
                    useJUnitPlatform()
                    forkEvery = 3
                    classpath = files(tests, jar) + configurations.testRuntimeClasspath
                    testClassesDirs = zipTree(tests.flatMap { it.archiveFile })
                    exclude { it.name == 'MoneyTest.class' }
                }
                mctm {""");
        shop.settle();
        Path reports = shop.dir.resolve("build/test-results/packaged");

        List<String> ran = new ArrayList<>();
        for (String shard : List.of("1/2", "2/2")) {
            gradle.run(shop, "packaged", "--shard", shard).passed();
            assertThat(Reports.testsIn(reports)).isNotEmpty();
            ran.addAll(Reports.testsIn(reports));
        }
        assertThat(ran).hasSize(Shop.TESTS - 4).doesNotHaveDuplicates();

        Shop.breakTax(shop);
        gradle.run(shop, "packaged", "--budget", "25%").failed();
        assertThat(Reports.testsIn(reports)).hasSize(4).contains("shop.TaxTest#roundsHalfUp");
    }

    @Test
    void coverageGatesInAnyProjectWaitForAFullRun() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(SETTINGS, "rootProject", "include 'total'\nrootProject");
        shop.edit(BUILD, "mctm {", """
                allprojects {
                    apply plugin: 'jacoco'
                    repositories.mavenCentral()
                    jacoco.toolVersion = '0.8.14'
                    tasks.withType(JacocoCoverageVerification).configureEach {
                        violationRules { rule { limit { minimum = 0.8 } } }
                    }
                }
                check.dependsOn jacocoTestCoverageVerification
                mctm {""");
        shop.write("total/" + BUILD, """
                tasks.register('check', JacocoCoverageVerification) {
                    mustRunAfter ':test', ':classes'
                    executionData '../build/jacoco/test.exec'
                    classDirectories.from '../build/classes/java/main'
                }
                """);
        shop.settle();

        assertThat(gradle.run(shop, "check", "--minimize").passed().text())
                .contains(":jacocoTestCoverageVerification SKIPPED", ":total:check SKIPPED", "deferred to a full run");
        assertThat(gradle.run(shop, "check", "--minimize", "-Pmctm.skipCoverageGates=false")
                        .failed()
                        .text())
                .contains("Rule violated");
        assertThat(gradle.run(shop, "check").passed().text())
                .contains("> Task :jacocoTestCoverageVerification\n", "> Task :total:check\n");
    }
}
