package dev.mctm.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates a Maven reactor of 30 modules with 4 tests each. Every module's tests extend a class from the first one's
 * test-jar, and read a class that the build generates. Only the last module uses the code of {@link #EDITED}.
 */
final class WideBuild {
    static final List<String> MODULES =
            IntStream.range(0, 30).mapToObj("m%02d"::formatted).toList();
    static final String EDITED = "m07";
    static final String USER = "m29";

    private static final String ROOT = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>example</groupId><artifactId>wide</artifactId><version>1.0</version><packaging>pom</packaging>
              <modules>%s</modules>
              <properties>
                <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                <maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target>
              </properties>
              <dependencies>
                <dependency>
                  <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
                  <version>5.14.5</version><scope>test</scope>
                </dependency>
              </dependencies>
              <build><plugins>
                <plugin>
                  <groupId>org.codehaus.mojo</groupId><artifactId>templating-maven-plugin</artifactId>
                  <version>3.0.0</version>
                  <executions><execution><goals><goal>filter-sources</goal></goals></execution></executions>
                </plugin>
                <plugin>
                  <artifactId>maven-jar-plugin</artifactId><version>3.5.1</version>
                  <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
                  <executions><execution><goals><goal>test-jar</goal></goals></execution></executions>
                </plugin>
                <plugin>
                  <artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version>
                  <configuration><argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine></configuration>
                </plugin>
                <plugin>
                  <groupId>dev.mctm</groupId><artifactId>mctm-maven-plugin</artifactId><version>@version@</version>
                  <extensions>true</extensions>
                  <configuration><mode>minimize</mode><budget>5%%</budget><strict>true</strict></configuration>
                </plugin>
              </plugins></build>
            </project>
            """;

    private static final String MODULE = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <parent><groupId>example</groupId><artifactId>wide</artifactId><version>1.0</version></parent>
              <artifactId>%s</artifactId>
              <dependencies>%s</dependencies>
            </project>
            """;

    private static final String TEST = """
            package %1$s;

            import static org.junit.jupiter.api.Assertions.assertEquals;

            import org.junit.jupiter.api.Test;

            class PartTest extends m00.Support {
                @Test void isNamed() { assertEquals("%1$s", Generated.name()); }
                @Test void isSupported() { assertEquals(1, one()); }
                @Test void isWide() { assertEquals(2, Part.width()); }
                @Test void weighs() { assertEquals(6, Part.%2$s()); }
            }
            """;

    private WideBuild() {}

    static Project in(Path parent) throws IOException {
        Project wide = new Project(Files.createDirectory(parent.resolve("wide")));
        wide.git("init", "--initial-branch=main");
        wide.write(".gitignore", "target/\n");
        wide.write(
                "pom.xml",
                ROOT.formatted(
                        MODULES.stream().map("<module>%s</module>"::formatted).collect(Collectors.joining())));
        wide.write(
                "m00/src/test/java/m00/Support.java",
                "package m00; public abstract class Support { protected int one() { return 1; } }");
        for (String name : MODULES) {
            write(wide, name);
        }
        wide.settle();
        return wide;
    }

    private static void write(Project wide, String name) throws IOException {
        String uses = name.equals("m00") ? "" : dependency("m00", "<type>test-jar</type><scope>test</scope>");
        boolean isUser = name.equals(USER);
        wide.write(name + "/pom.xml", MODULE.formatted(name, uses + (isUser ? dependency(EDITED, "") : "")));
        String method = isUser ? "load" : "mass";
        wide.write(name + "/src/main/java/" + name + "/Part.java", """
                package %s;

                public class Part {
                    public static int width() { return 2; }
                    public static int %s() { return %s; }
                }
                """.formatted(
                        name, method, isUser ? EDITED + ".Part.mass()" : "2 * 3"));
        wide.write(
                name + "/src/main/java-templates/" + name + "/Generated.java",
                "package " + name + "; class Generated { static String name() { return \"${project.artifactId}\"; } }");
        wide.write(name + "/src/test/java/" + name + "/PartTest.java", TEST.formatted(name, method));
    }

    private static String dependency(String module, String more) {
        return "<dependency><groupId>example</groupId><artifactId>%s</artifactId><version>1.0</version>%s</dependency>"
                .formatted(module, more);
    }
}
