package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a Maven build's settings come from. */
class MavenSettingsTest {
    private final Maven maven = new Maven();

    @Test
    @EveryVersion
    void theRootsSettingsHoldForChosenModulesThatAreNotItsChildren(@TempDir Path temp) throws IOException {
        Project reactor = Project.create("reactor", temp);
        String parent = Files.readString(reactor.dir.resolve("pom.xml"));
        reactor.write("parent/pom.xml", parent.replaceAll("(?s)<modules>.*</modules>", ""));
        for (String module : List.of("model", "orders", "app")) {
            reactor.edit(module + "/pom.xml", "</parent>", "<relativePath>../parent</relativePath></parent>");
        }
        reactor.edit(
                "orders/pom.xml", "</project>", "<properties><mctm.budget>100%</mctm.budget></properties></project>");
        reactor.edit("pom.xml", "<artifactId>reactor", "<artifactId>all");
        reactor.edit("pom.xml", "</plugins>", """
                <plugin>
                  <groupId>dev.mctm</groupId><artifactId>mctm-maven-plugin</artifactId><version>@version@</version>
                  <configuration><budget>0%</budget><maxSkips>off</maxSkips><output>plan.json</output></configuration>
                </plugin></plugins>""");
        reactor.write(".mvn/maven.config", "-Dmctm.failFast");
        reactor.settle();

        maven.run(reactor, List.of("-T2", "-pl", "model,orders", Maven.PLUGIN + "plan"), "budget=", "base=HEAD")
                .passed();

        assertThat(Plan.parseEach(Files.readString(reactor.dir.resolve("plan.json"))))
                .extracting(
                        plan -> plan.selected().size() + " of " + plan.tests().size())
                .containsExactly("0 of 2", "2 of 2");
    }

    @Test
    void aSettingThatNoGoalHonoursFailsBeforeTheCompilerRuns(@TempDir Path temp) {
        Project shop = Shop.in(temp);

        Output output = maven.run(
                shop, List.of(Maven.PLUGIN + "minimize", Maven.PLUGIN + "report"), "output=run.html", "top=3");

        assertThat(output.failed().text()).contains("minimize and report cannot honour the setting top");
        assertThat(shop.dir.resolve("target/classes")).doesNotExist();
    }
}
