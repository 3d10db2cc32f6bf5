package dev.mctm.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** Packs a release around this machine's library, with a throwaway key, and holds it against Maven Central's rules. */
@Tag("packing")
class ReleaseTest {
    private static final String VERSION = Project.VERSION;
    private static final List<String> JARS =
            List.of("mctm-runtime", "mctm-agent", "mctm-jni-bridge", "mctm-maven-plugin", "mctm-gradle-plugin");
    private static final Map<String, String> ENVIRONMENT = new HashMap<>();

    @TempDir
    static Path temp;

    private static Path dist;
    private static Path bundle;

    @BeforeAll
    static void pack() throws IOException {
        Path keys = Files.createDirectory(
                temp.resolve("keys"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        ENVIRONMENT.putAll(Map.of(
                "GNUPGHOME", keys.toString(),
                "SIGNING_KEY", "test@example.com",
                "OWNER_URL", "https://example.com/mctm",
                "OWNER_NAME", "Test & Co",
                "OWNER_EMAIL", "test@example.com",
                "MVN", System.getProperty("maven.installation") + "/bin/mvn",
                "GRADLE", System.getProperty("gradle.command")));
        run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "test@example.com", "ed25519", "sign");
        dist = temp.resolve("my dist");
        run(Markdown.ROOT.resolve("release/pack").toString(), System.getProperty("natives"), dist.toString());
        bundle = Files.createDirectory(temp.resolve("bundle"));
        run("jar", "--extract", "--file", dist.resolve("central-bundle.zip").toString());
    }

    @AfterAll
    static void stopTheAgentOfGpg() {
        run("gpgconf", "--kill", "all");
    }

    @Test
    void theBundleHasEachArtifactWithItsSourcesAndJavadocAndNothingElse() throws IOException {
        List<Path> expected =
                new ArrayList<>(List.of(file("mctm-parent", ".pom"), file("dev.mctm.gradle.plugin", ".pom")));
        for (String jar : JARS) {
            Stream.of(".pom", ".jar", "-sources.jar", "-javadoc.jar").forEach(end -> expected.add(file(jar, end)));
            assertThat(entries(file(jar, "-sources.jar"))).anyMatch(name -> name.endsWith(".java"));
            assertThat(entries(file(jar, "-javadoc.jar"))).contains("index.html");
        }
        assertThat(artifacts()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void eachFileHasItsChecksumsAndASignature() throws Exception {
        for (Path file : artifacts()) {
            for (String algorithm : List.of("MD5", "SHA-1", "SHA-256")) {
                byte[] digest = MessageDigest.getInstance(algorithm).digest(Files.readAllBytes(file));
                Path sum = Path.of(file + "." + algorithm.replace("-", "").toLowerCase());
                assertThat(sum).hasContent(HexFormat.of().formatHex(digest));
            }
            run("gpg", "--verify", file + ".asc", file.toString());
        }
    }

    @Test
    void eachPomIsCompleteByItself() throws Exception {
        for (Path file : artifacts().stream()
                .filter(it -> it.toString().endsWith(".pom"))
                .toList()) {
            Document pom =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
            for (String part : List.of("name", "description", "licenses/license/name", "licenses/license/url")) {
                assertThat(text(pom, part)).as(file + ": " + part).isNotBlank();
            }
            assertThat(Stream.of("groupId", "version", "url", "scm/url", "scm/connection", "developers/developer/name"))
                    .as(file.toString())
                    .map(part -> text(pom, part))
                    .containsExactly(
                            "dev.mctm",
                            VERSION,
                            "https://example.com/mctm",
                            "https://example.com/mctm",
                            "scm:git:https://example.com/mctm",
                            "Test & Co");
            assertThat(file).content().doesNotContain("${", "<parent>", "<repositories>");
        }
    }

    @Test
    void nothingThatGradleLoadsCanClashWithAnotherPlugin() throws Exception {
        for (String jar : JARS) {
            assertThat(entries(file(jar, ".jar")))
                    .filteredOn(name -> name.endsWith(".class"))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/mctm/"));
        }
        for (String jar : List.of("mctm-gradle-plugin", "mctm-jni-bridge")) {
            Document pom = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file(jar, ".pom").toFile());
            String foreign = "dependencies/dependency[groupId != 'dev.mctm' and not(optional = 'true')]/artifactId";
            assertThat(text(pom, foreign)).isEmpty();
        }
    }

    @Test
    void theLicencesOfWhatIsLinkedInComeWithIt() throws IOException {
        for (String jar : JARS) {
            assertThat(entry(jar, "META-INF/LICENSE")).contains("Apache License");
        }
        assertThat(entry("mctm-jni-bridge", "META-INF/THIRD-PARTY.txt"))
                .contains("LINKING EXCEPTION", "Jean-loup Gailly", "tree-sitter", "Gson");
        assertThat(entry("mctm-agent", "META-INF/THIRD-PARTY.txt")).contains("INRIA");
    }

    @Test
    void theCommandRunsFromItsArchiveAndHasTheSameVersion() throws IOException {
        try (Stream<Path> files = Files.list(dist.resolve("dev/mctm/mctm-cli/" + VERSION))) {
            Path archive = files.filter(it -> it.toString().endsWith(".tar.gz"))
                    .findAny()
                    .orElseThrow();
            Path dir = Files.createDirectory(temp.resolve("tool"));
            run(
                    "tar",
                    "--extract",
                    "--strip-components=1",
                    "--directory",
                    dir.toString(),
                    "--file",
                    archive.toString());
            assertThat(run(dir.resolve("mctm").toString(), "--version").out()).isEqualTo("mctm " + VERSION + "\n");
            assertThat(dir.resolve("THIRD-PARTY.txt")).isNotEmptyFile();
        }
    }

    /** {@code make deploy} built those earlier, and in another folder. */
    @Test
    void theJarsHaveTheBytesOfAnotherBuild() throws IOException {
        for (String jar : JARS) {
            Path file = file(jar, ".jar");
            assertThat(Files.mismatch(file, Path.of(Project.DEPLOYED).resolve(bundle.relativize(file))))
                    .as(jar)
                    .isEqualTo(-1);
        }
    }

    @Test
    void theReadmesLineInstallsIt() throws IOException {
        String line = Markdown.read(ManualTest.README)
                .section("mctm")
                .codeBlocks()
                .get(0)
                .getLiteral();
        Path home = Files.createDirectories(temp.resolve("home/build")).getParent();
        Files.createSymbolicLink(home.resolve("build/dist"), dist);
        Output.of(home, Map.of("HOME", home.toString()), List.of("sh", "-ec", line))
                .passed();

        assertThat(home.resolve(".m2/repository").resolve(bundle.relativize(file("mctm-maven-plugin", ".jar"))))
                .isNotEmptyFile();
    }

    private static Output run(String... command) {
        return Output.of(bundle == null ? temp : bundle, ENVIRONMENT, List.of(command))
                .passed();
    }

    private static Path file(String artifact, String end) {
        return bundle.resolve("dev/mctm/%s/%s/%1$s-%2$s%s".formatted(artifact, VERSION, end));
    }

    private static List<Path> artifacts() throws IOException {
        try (Stream<Path> all = Files.walk(bundle)) {
            return all.filter(it -> Files.isRegularFile(it) && !it.toString().matches(".*\\.(md5|sha1|sha256|asc)"))
                    .toList();
        }
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    private static String entry(String jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(file(jar, ".jar").toFile());
                InputStream bytes = zip.getInputStream(zip.getEntry(name))) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private static String text(Document pom, String path) {
        try {
            return XPathFactory.newInstance().newXPath().evaluate("/project/" + path, pom);
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(path, e);
        }
    }
}
