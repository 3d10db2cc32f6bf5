package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What real Gradle builds contain. They run as part of {@link GradleTest}, to share its daemon. */
abstract class GradleBuilds extends GradleProjects implements Frameworks, Tracing, Reducing, Calibrating {
    @Override
    public BuildTool tool() {
        return gradle;
    }

    @Override
    public void useJdk(Project project, int version, String home) throws IOException {
        project.write("gradle.properties", "org.gradle.java.installations.paths=" + home);
        project.edit(
                BUILD, "test {", "java.toolchain.languageVersion = JavaLanguageVersion.of(" + version + ")\ntest {");
    }

    @Override
    public Output reduce(Project project, String test, String... settings) {
        return gradle.run(project, List.of("--quiet", "mctmReduce", "--test", test), settings);
    }

    @Test
    void reducingSuppliesTheLauncherAndTakesItsSettingsAsFlags() throws IOException {
        Project project = Project.create("failing", temp);
        project.edit(BUILD, "testRuntimeOnly", "// testRuntimeOnly");

        Output output = gradle.run(
                project,
                "mctmReduce",
                "--test",
                "QueueTest#startsEmpty",
                "--comment-out",
                "--algorithm",
                "hdd",
                "--timeout",
                "5m",
                "--output",
                "Small.java");

        assertThat(output.passed().text()).contains("2 of 3 statements left");
        assertThat(project.dir.resolve("Small.java")).content().contains("// note(");
    }

    @Override
    public void useSuiteFile(Project testng) throws IOException {
        testng.edit(BUILD, "useTestNG()", "useTestNG { suites 'testng.xml' }");
    }

    @Override
    public void useTwoForks(Project project) throws IOException {
        project.edit(BUILD, "test {", "test {\nmaxParallelForks = 2");
    }

    @Test
    @EveryVersion
    void aFullRunAfterAReducedOneRunsAndAReducedBuildUsesTheResultsOfFullRuns() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(SETTINGS, "rootProject", "buildCache.local.directory = '../cache'\nrootProject");
        shop.write("gradle.properties", "org.gradle.caching=true");
        shop.settle();

        gradle.minimize(shop).passed();
        assertThat(gradle.minimize(shop).passed().linesWith("STARTED")).hasSize(Shop.BUDGET);
        assertThat(gradle.test(shop).passed().linesWith("STARTED")).hasSize(Shop.TESTS);

        assertThat(gradle.minimize(shop).passed().text()).contains(":test UP-TO-DATE");
        assertThat(gradle.run(shop, "clean", "test", "--minimize").passed().text())
                .contains(":test FROM-CACHE");
        assertThat(gradle.ran(shop.dir)).hasSize(Shop.TESTS);

        assertThat(gradle.run(shop, "test", "--rerun", "--minimize").passed().linesWith("STARTED"))
                .hasSize(Shop.BUDGET);
        assertThat(gradle.minimize(shop).passed().text()).contains(":test FROM-CACHE");
        assertThat(gradle.ran(shop.dir)).hasSize(Shop.TESTS);

        shop.edit("src/main/java/shop/Tax.java", "amount * percent", "percent * amount");
        gradle.run(shop, "classes", "test", "--minimize", "--no-configuration-cache")
                .passed();
        assertThat(gradle.run(shop, "clean", "test").passed().linesWith("STARTED"))
                .hasSize(Shop.TESTS);
    }

    @Test
    @EveryVersion
    void aForkForEachClassKeepsThePlansOrder() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(BUILD, "useJUnitPlatform()", "useJUnitPlatform()\nforkEvery = 1");
        shop.settle();

        gradle.assertFollowedPlan(shop, gradle.minimize(shop, SHUFFLED).passed());
    }

    @Test
    void vintageAndTestNgsEngineTakeThePlanOnThePlatform() throws IOException {
        String launcher = "testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.14.5'\n";
        Project legacy = Project.create("legacy", temp);
        legacy.edit(BUILD, "useJUnit()", "useJUnitPlatform()");
        legacy.edit(
                BUILD,
                "dependencies {",
                "dependencies {\n" + launcher + "testRuntimeOnly 'org.junit.vintage:junit-vintage-engine:5.14.5'");
        assertTakesAShuffledPlan(legacy);

        Project testng = Project.create("testng", temp);
        // The report would name its tests by their parameters alone.
        testng.git("rm", "src/test/java/testng/NumbersTest.java");
        testng.edit(BUILD, "useTestNG()", "useJUnitPlatform()");
        testng.edit(
                BUILD,
                "dependencies {",
                "dependencies {\n" + launcher + "testRuntimeOnly 'org.junit.support:testng-engine:1.1.0'");
        assertTakesAShuffledPlan(testng);
    }

    @Test
    void testsOnTheModulePathTakeThePlan() throws IOException {
        Project shop = Shop.in(temp);
        shop.write("src/main/java/module-info.java", "module shop { exports shop; }");
        shop.git("mv", "src/test/java/shop/TaxTest.java", "TaxTest.txt");
        shop.git("rm", "-r", "src/test/java/shop");
        shop.write(
                "src/test/java/checks/TaxTest.java",
                Files.readString(shop.dir.resolve("TaxTest.txt"))
                        .replace("package shop;", "package checks; import shop.*;"));
        shop.write(
                "src/test/java/module-info.java",
                "open module checks { requires shop; requires org.junit.jupiter.api; }");
        shop.settle();

        gradle.assertRanThePlan(shop.dir, gradle.minimize(shop, "strict=true").passed());

        assertThat(gradle.ran(shop.dir)).hasSize(1);
    }

    @Test
    void aModeReducesAPlainBuildButNothingReducesOneThatPublishes() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(BUILD, "mctm {", """
                apply plugin: 'maven-publish'
                group = 'shop'
                def library = publishing.publications.create('library', MavenPublication) { from components.java }
                def shelf = publishing.repositories.maven { url = layout.buildDirectory.dir('shelf') }
                tasks.register('ship', PublishToMavenRepository) {
                    dependsOn 'check'
                    publication = library
                    repository = shelf
                }
                mctm {
                mode = 'minimize'""");
        shop.settle();

        gradle.assertFollowedPlan(shop, gradle.test(shop).passed());
        assertThat(gradle.ran(shop.dir)).hasSize(Shop.BUDGET);

        assertThat(gradle.run(shop, "ship", "--minimize").passed().text()).contains("this build releases");
        assertThat(gradle.ran(shop.dir)).hasSize(Shop.TESTS);
    }

    @Test
    void aShardAloneSplitsEveryTestAndLeavesNoResultForAFullRun() throws IOException {
        Project shop = Shop.in(temp);

        Output output = gradle.run(shop, "test", "mctmReport", "--shard", "2/2", "--build-cache")
                .passed();
        gradle.assertRanThePlan(shop.dir, output);
        assertThat(gradle.ran(shop.dir)).hasSizeBetween(1, Shop.TESTS - 1);
        assertThat(output.text()).contains("shard 2/2");
        assertThat(shop.dir.resolve("build/mctm/mctmReport/summary.md"))
                .content()
                .contains("the shard 1/2 is missing");

        gradle.run(shop, "test").passed();
        assertThat(gradle.ran(shop.dir)).hasSize(Shop.TESTS);
    }

    @Test
    @EveryVersion
    void aCheckRunsJunit4AgainForTheBuildsListenersAndInsideItsOwnActions() throws IOException {
        Project legacy = Project.create("legacy", temp);
        legacy.write("src/test/java/legacy/NeighboursTest.java", """
                package legacy;

                public class NeighboursTest {
                    @org.junit.Test
                    public void a() { Door.open(); }

                    @org.junit.Test
                    public void b() { org.junit.Assert.assertTrue(Door.isOpen()); }
                }
                """);
        legacy.write("src/main/java/legacy/Door.java", """
                package legacy;

                public class Door {
                    private static boolean open;

                    public static void open() { open = true; }

                    public static boolean isOpen() { return open; }
                }
                """);
        legacy.edit(BUILD, "useJUnit()", """
                useJUnit()
                doFirst { println 'first action' }
                afterSuite { suite, result -> if (!suite.parent) println 'heard ' + result.resultType }
                doLast { println 'last action' }""");
        legacy.settle();

        Output output = gradle.minimize(legacy, "budget=1tests", "strategy=mctm", "mustRun=NeighboursTest#b");

        assertThat(output.passed().text())
                .containsOnlyOnce("first action")
                .containsOnlyOnce("last action")
                .containsSubsequence("first action", "heard FAILURE", "heard SUCCESS", "last action");
        assertThat(gradle.ran(legacy.dir)).contains("legacy.NeighboursTest#a", "legacy.NeighboursTest#b");
    }

    @Test
    void theHelpForATaskHasItsFlagsAndSettingsAndTheListOfTasksStaysShort() {
        Project shop = Shop.in(temp);

        assertThat(gradle.run(shop, "help", "--task", "test").passed().out())
                .contains("--minimize", "--prioritize", "--observe", "--remaining", "--trace", "--affected", "--shard")
                .contains("-Pmctm.mustRun", "Tests that always run")
                .doesNotContain("mctm.top");
        assertThat(gradle.run(shop, "help", "--task=mctmHotspots").passed().out())
                .contains("Lists the methods that change most.", "-Pmctm.top")
                .doesNotContain("mctm.mustRun");
        assertThat(gradle.run(shop, "tasks").passed().out())
                .contains("mctmHotspots")
                .doesNotContain("mctm.top");
    }

    @Test
    void aConsumerWithoutRustTakesThePluginFromADeployedRepository() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(SETTINGS, "mavenLocal()", "maven { url = uri('" + Project.DEPLOYED + "') }");
        shop.settle();
        shop.hideRust();

        gradle.assertFollowedPlan(shop, gradle.minimize(shop, "strict=true").passed());
    }
}
