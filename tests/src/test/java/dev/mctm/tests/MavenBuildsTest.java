package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real Maven builds contain. */
class MavenBuildsTest implements Frameworks, Tracing, Reducing, Calibrating {
    private static final String POM = "pom.xml";
    private static final String SUREFIRE = "<version>3.5.6</version>";

    private final Maven maven = new Maven();

    @TempDir
    Path temp;

    @Override
    public BuildTool tool() {
        return maven;
    }

    @Override
    public void useJdk(Project project, int version, String home) throws IOException {
        // The machine's own JDK fetches the dependencies, since another may lack its certificates.
        maven.test(project).passed();
        project.git("clean", "-fdx", "target");
        project.environment.put("JAVA_HOME", home);
        project.edit(POM, ">1.8<", ">" + version + "<");
    }

    @Override
    public Output reduce(Project project, String test, String... settings) {
        return maven.run(project, List.of("--quiet", Maven.PLUGIN + "reduce", "-Dtest=" + test), settings);
    }

    @Test
    void reducingTakesJunit6LombokAndSpringsContext() throws IOException {
        Project store = Project.create("spring", temp);
        store.edit(
                POM,
                "</parent>",
                "</parent><properties><junit-jupiter.version>6.0.1</junit-jupiter.version></properties>");
        store.write("src/test/java/store/BrokenTest.java", """
                package store;
                @org.springframework.boot.test.context.SpringBootTest
                class BrokenTest {
                    @org.springframework.beans.factory.annotation.Autowired Prices prices;
                    @lombok.Value static class Pair { int left; }
                    @org.junit.jupiter.api.Test void fails() {
                        prices.toString();
                        lombok.val pair = new Pair(1);
                        assert prices == null : pair.getLeft();
                    }
                }""");

        assertThat(reduce(store, "BrokenTest#fails").passed().find("^-\\s+(.*)"))
                .containsExactly("prices.toString();");
    }

    @Override
    public void useSuiteFile(Project testng) throws IOException {
        testng.edit(
                POM,
                SUREFIRE,
                SUREFIRE + "<configuration><suiteXmlFiles><file>testng.xml</file></suiteXmlFiles></configuration>");
    }

    @Override
    public void useTwoForks(Project project) throws IOException {
        project.edit(POM, "<properties>", "<properties><forkCount>2</forkCount>");
    }

    @ParameterizedTest
    @CsvSource({
        "legacy, 2.22.2, <forkCount>1</forkCount>",
        "legacy, 3.5.6, <forkCount>0</forkCount>",
        "legacy, 3.5.6, <reuseForks>false</reuseForks>",
        "legacy, 3.5.6, <surefire.useSystemClassLoader>false</surefire.useSystemClassLoader>",
        "legacy, 3.6.1, <forkCount>1</forkCount>",
        "testng, 2.22.2, <forkCount>1</forkCount>",
        "testng, 3.5.6, <forkCount>0</forkCount>",
        "testng, 3.6.1, <forkCount>1</forkCount>"
    })
    void eachSurefireAndKindOfForkTakesThePlan(String name, String version, String properties) throws IOException {
        Project project = Project.create(name, temp);
        project.edit(POM, SUREFIRE, "<version>" + version + "</version>");
        project.edit(POM, "<properties>", "<properties>" + properties);
        if (properties.contains(">0<")) {
            // With no fork there is no argLine.
            project.write(".mvn/jvm.config", "-Dlegacy.flag=kept");
        }

        assertTakesAShuffledPlan(project);

        assertThat(project.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void theOldestTestngTakesThePlan() throws IOException {
        Project testng = Project.create("testng", temp);
        testng.edit(POM, "7.12.0", "7.0.0");
        assertTakesAShuffledPlan(testng);
    }

    @Test
    void theProviderForCategoriesTakesThePlanAfterThem() throws IOException {
        Project legacy = Project.create("legacy", temp);
        legacy.edit(POM, "<properties>", "<properties><excludedGroups>java.lang.Runnable</excludedGroups>");
        legacy.edit(
                "src/test/java/legacy/PlainTest.java",
                "public void one",
                "@org.junit.experimental.categories.Category(Runnable.class) public void one");

        assertTakesAShuffledPlan(legacy);

        assertThat(maven.plan(legacy.dir).tests()).hasSize(21);
    }

    @Test
    void junit3sOwnJarTakesThePlan() throws IOException {
        Project legacy = Project.create("legacy", temp);
        legacy.git("rm", "src/test/java/legacy/[AMNPS]*", "src/test/java/legacy/Own*");
        legacy.edit(POM, "4.13.2", "3.8.2");

        assertTakesAShuffledPlan(legacy);

        assertThat(maven.ran(legacy.dir)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-DforkCount=0", "-DreuseForks=false", "-Dsurefire.runOrder=random"})
    void jupiterKeepsThePlansOrderHoweverSurefireHandsOutItsClasses(String option) throws IOException {
        Project shop = Shop.in(temp);

        Output output = maven.run(shop, "mctm:minimize", option, "-Dmctm.strategy=random", "-Dmctm.budget=50%");

        maven.assertFollowedPlan(shop, output.passed());
    }

    @Test
    void aSurefireTooOldToOrderItsForksRunsTheSelectionAndNamesTheUpgrade() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(POM, SUREFIRE, "<version>3.0.0</version>");
        shop.settle();

        Output output = maven.run(shop, "mctm:minimize", "-DforkCount=2").passed();

        assertThat(maven.ran(shop.dir))
                .containsExactlyInAnyOrderElementsOf(maven.plan(shop.dir).selected());
        assertThat(output.text()).contains("upgrade maven-surefire-plugin to 3.5.5");
    }

    @Test
    void theAgentJoinsAnArgLineFromTheCommandLineAndOneThatNamesAnEmptyProperty() throws IOException {
        Project legacy = Project.create("legacy", temp);
        legacy.edit(POM, "<argLine>-D", "<argLine>@{argLine} -D");
        legacy.edit(POM, "<properties>", "<properties><argLine/>");
        assertTakesAShuffledPlan(legacy);

        legacy.edit(POM, "<argLine>@{argLine} -Dlegacy.flag=kept</argLine>", "");
        legacy.write(".mvn/maven.config", "-DargLine=-Dlegacy.flag=kept");
        assertTakesAShuffledPlan(legacy);
    }

    @Test
    void testsOnTheModulePathTakeThePlan() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(
                POM,
                "<plugins>",
                "<plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>");
        shop.write("src/main/java/module-info.java", "module shop { exports shop; }");
        shop.settle();
        maven.assertFollowedPlan(shop, maven.minimize(shop, "strict=true").passed());

        shop.write("src/test/java/module-info.java", "open module shop { requires org.junit.jupiter.api; }");
        shop.settle();
        maven.assertFollowedPlan(shop, maven.minimize(shop, "strict=true").passed());
        assertThat(maven.ran(shop.dir)).hasSize(Shop.BUDGET);
    }

    @Test
    void aPlanThatTheTestJvmNeverGetsIsReportedAndFailsAStrictBuild() throws IOException {
        Project shop = Shop.in(temp);
        shop.write(
                "src/test/resources/META-INF/services/org.junit.platform.launcher.LauncherSessionListener",
                "shop.Forgetful");
        shop.edit(
                POM,
                "</dependencies>",
                "<dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-launcher</artifactId><version>1.14.5</version><scope>test</scope></dependency></dependencies>");
        shop.write(
                "src/test/java/shop/Forgetful.java",
                "package shop; public class Forgetful implements org.junit.platform.launcher.LauncherSessionListener { { System.clearProperty(\"mctm.planFile\"); } }");
        shop.settle();

        assertThat(maven.minimize(shop).passed().text()).contains("the plan was not applied", "mctm.planFile");
        assertThat(maven.ran(shop.dir)).hasSize(Shop.TESTS);
        assertThat(maven.minimize(shop, "strict=true").failed().text())
                .contains("the plan was not applied")
                .doesNotContain("Internal error");
    }

    @Test
    @EveryVersion
    void anExtensionObeysItsModeUnlessSkippedOrReleasing() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(POM, "<configuration>", "<extensions>true</extensions><configuration><mode>minimize</mode>");
        shop.settle();

        Output twice = maven.run(shop, "test", "package").passed();
        maven.assertFollowedPlan(shop, twice);
        assertThat(maven.ran(shop.dir)).hasSize(Shop.BUDGET);
        assertThat(twice.linesWith("mctm: running")).hasSize(1);

        Output besideAGoal = maven.run(shop, "mctm:prioritize", "verify").passed();
        assertThat(besideAGoal.linesWith("mctm: running"))
                .singleElement()
                .asString()
                .contains("20 of 20");

        Output release = maven.run(shop, "test", "-DperformRelease=true").passed();
        assertThat(release.text()).contains("this build releases");
        assertThat(maven.classOrder(release)).hasSize(5);

        Output skipped =
                maven.run(shop, "mctm:minimize", "verify", "-Dmctm.skip").passed();
        assertThat(skipped.linesWith("[INFO] Running ")).hasSize(5);

        assertThat(maven.run(shop, "test", "-Dmctm.mode=minimise").failed().text())
                .contains("minimise", "prioritize");
    }

    @Test
    void aSpringBootBuildSharesItsBudgetWithFailsafeAndDefersItsCoverageGate() throws IOException {
        Project store = Project.create("spring", temp);
        store.edit("src/main/java/store/TaxedPrices.java", "item.getCents() * 110", "110 * item.getCents()");

        Output gated =
                maven.run(store, "verify", "-Dmctm.skipCoverageGates=false").failed();
        assertThat(gated.text()).contains("skipCoverageGates", "Coverage checks have not been met");

        Output lifted = maven.run(store, "verify").passed();
        assertThat(lifted.text()).contains("coverage gate is deferred");
        maven.assertRanThePlan(store.dir, lifted);
        List<String> integration = Reports.testsIn(store.dir.resolve("target/failsafe-reports"));
        assertThat(integration)
                .contains("store.CheckoutIT#addsTaxInThePackagedStore")
                .containsExactlyInAnyOrderElementsOf(
                        Plan.parse(Files.readString(store.dir.resolve("target/mctm/failsafe-default/plan.json")))
                                .selected());
        assertThat(maven.ran(store.dir)).contains("store.CheckoutTest#addsTax").hasSize(3 - integration.size());

        Output full = maven.run(store, "verify", "-Dmctm.mode=prioritize").passed();
        assertThat(full.text()).contains("All coverage checks have been met");
    }

    @Test
    void aCleanReactorOfThirtyModulesHasOneBudgetAndMinesOnce() throws IOException {
        Project wide = WideBuild.in(temp);
        wide.edit("m07/src/main/java/m07/Part.java", "2 * 3", "3 * 2");

        Output output = maven.run(wide, "-T2", "clean", "verify").passed();

        List<String> ran = new ArrayList<>();
        for (String module : WideBuild.MODULES) {
            maven.assertRanThePlan(wide.dir.resolve(module), output);
            ran.addAll(maven.ran(wide.dir.resolve(module)));
        }
        assertThat(ran).as("5% of 120").hasSize(6).contains("m07.PartTest#weighs", "m29.PartTest#weighs");
        assertThat(output.linesWith("mctm: mined")).hasSize(1);
        assertThat(output.linesWith("one budget")).singleElement().asString().contains("of 30 test runs");

        maven.run(wide, "-pl", WideBuild.USER, "-am", "test", "-Dmctm.budget=2tests")
                .passed();
        assertThat(maven.ran(wide.dir.resolve(WideBuild.USER))).containsExactly("m29.PartTest#weighs");
        assertThat(maven.ran(wide.dir.resolve("m00"))).isEmpty();
    }

    @Test
    void theHelpNeedsNoProject() {
        assertThat(maven.run(new Project(temp), Maven.PLUGIN + "help").passed().out())
                .contains("mctm:minimize", "-Dmctm.budget");
    }

    @Test
    void aConsumerWithoutRustTakesThePluginFromADeployedRepository() throws IOException {
        Project shop = Shop.in(temp);
        shop.edit(
                POM,
                "<build>",
                "<pluginRepositories><pluginRepository><id>mctm</id><url>%s</url></pluginRepository></pluginRepositories><build>"
                        .formatted(Project.DEPLOYED));
        shop.settle();
        shop.hideRust();

        Output output = new Maven(temp.resolve("empty").toString()).run(shop, "mctm:minimize", "-Dmctm.strict");

        maven.assertFollowedPlan(shop, output.passed());
    }
}
