package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The checks of the manual that need no build. */
class ManualPagesTest {
    /** A Rust file's own tests, and comments, may quote a message that is no longer printed. */
    private static final Pattern NOT_PRINTED =
            Pattern.compile("(?s:#\\[cfg\\(test\\)]\\s*mod \\w+ \\{.*)|(?m:^\\s*(//|/?\\*).*)");
    /** Where a string goes on in the next line, in Rust and in Java. */
    private static final Pattern LINE_BREAK = Pattern.compile("\\\\\\n\\s*|\"\\s*\\+\\s*\"");

    @Test
    void everyRelativeLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = files(".md", "README.md", "CHANGELOG.md", "docs");
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : Markdown.read(page).links()) {
                if (!leadsSomewhere(page, URI.create(link))) {
                    broken.add(Markdown.ROOT.relativize(page) + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(Markdown.read(ManualTest.README).section("The manual").links())
                .map(Markdown.ROOT::resolve)
                .containsAll(files(".md", "docs"));
    }

    @Test
    void everyExampleHasTheVersionOfTheBuild() throws IOException {
        Pattern example = Pattern.compile(
                "(?m)(?:dev\\.mctm\\W+version |mctm-\\w+-plugin:|^  <version>)\\W?(\\d+\\.\\d+\\.\\d+)");
        List<String> versions = new ArrayList<>();
        for (Path page : files(".md", "README.md", "docs")) {
            example.matcher(Files.readString(page)).results().forEach(it -> versions.add(it.group(1)));
        }
        assertThat(versions).as("run make version").containsOnly(Project.VERSION);
    }

    @Test
    void everyMessageOnTheTroubleshootingPageIsInTheSources() throws IOException {
        List<Path> files = files(".rs", "core/src");
        files.removeIf(file -> Markdown.ROOT.relativize(file).toString().matches(".*/tests(/.*|\\.rs)"));
        files.addAll(files(
                ".java", "runtime/src/main", "jni-bridge/src/main", "maven-plugin/src/main", "gradle-plugin/src/main"));
        List<String> sources = new ArrayList<>();
        for (Path file : files) {
            String code = NOT_PRINTED.matcher(Files.readString(file)).replaceAll("");
            sources.add(LINE_BREAK.matcher(code).replaceAll(""));
        }
        List<String> messages =
                Markdown.read(Path.of("docs/troubleshooting.md")).column("Message");

        assertThat(messages)
                .isNotEmpty()
                .filteredOn(
                        message -> sources.stream().noneMatch(inSource(message).asPredicate()))
                .as("the messages that mctm does not print")
                .isEmpty();
    }

    /** A {@code …} stands for what the code puts into the message. */
    private static Pattern inSource(String message) {
        return Pattern.compile(Stream.of(message.split("…"))
                .filter(words -> !words.isEmpty())
                .map(Pattern::quote)
                .collect(Collectors.joining("[^;]*?")));
    }

    private static boolean leadsSomewhere(Path page, URI link) throws IOException {
        if (link.isAbsolute()) {
            return true;
        }
        Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
        return Files.exists(target)
                && (link.getFragment() == null
                        || Markdown.read(target).anchors().contains(link.getFragment()));
    }

    /** The files under these folders of the repository whose names end like this. */
    private static List<Path> files(String ending, String... folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String folder : folders) {
            try (Stream<Path> all = Files.walk(Markdown.ROOT.resolve(folder))) {
                all.filter(file -> file.toString().endsWith(ending)).forEach(files::add);
            }
        }
        assertThat(files).isNotEmpty();
        return files;
    }
}
