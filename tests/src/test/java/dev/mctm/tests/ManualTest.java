package dev.mctm.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what the README and the walk-through say, under Maven. {@link GradleManual} has their parts for Gradle. */
class ManualTest {
    static final Path README = Path.of("README.md");
    static final Path WALKTHROUGH = Path.of("docs/walkthrough.md");

    private static final Pattern WORKFLOW_STEP = Pattern.compile("run: (.*)");

    @TempDir
    Path temp;

    @Test
    void theReadmeGetsToAReducedRun() throws IOException {
        List<FencedCodeBlock> blocks = Markdown.read(README).section("mctm").codeBlocks();
        assertThat(blocks).extracting(FencedCodeBlock::getInfo).containsExactly("sh", "console", "sh");

        // These are what runs this test, so it only looks them up.
        String makefile = Files.readString(Markdown.ROOT.resolve("Makefile"));
        assertThat(blocks.get(2).getLiteral().lines()).isNotEmpty().allSatisfy(line -> {
            assertThat(line).startsWith("make ");
            assertThat(makefile).contains("\n" + line.split(" ")[1] + ":");
        });

        new Terminal(Shop.in(temp).dir).follow(blocks.get(1).getLiteral());
    }

    @Test
    void theWalkthroughGoesAsItSays() throws IOException {
        Path sources = Files.createDirectory(temp.resolve("mctm"));
        Files.createSymbolicLink(sources.resolve("tests"), Markdown.ROOT.resolve("tests"));
        Terminal terminal = new Terminal(sources);
        List<FencedCodeBlock> blocks = Markdown.read(WALKTHROUGH).codeBlocks();
        assertThat(blocks).extracting(FencedCodeBlock::getInfo).contains("console");

        for (FencedCodeBlock block : blocks) {
            String text = block.getLiteral();
            switch (block.getInfo()) {
                case "console" -> terminal.follow(text);
                case "diff" ->
                    new Project(terminal.dir())
                            .git(
                                    "apply",
                                    Files.writeString(temp.resolve("edit.diff"), text)
                                            .toString());
                case "xml" ->
                    assertThat(terminal.dir().resolve("pom.xml")).content().containsIgnoringWhitespaces(text);
                case "yaml" -> runTheSteps(text, terminal);
                default -> throw new AssertionError("Nothing checks this block of the walk-through:\n" + text);
            }
        }
    }

    private static void runTheSteps(String workflow, Terminal terminal) {
        List<String> commands = WORKFLOW_STEP
                .matcher(workflow)
                .results()
                .map(step -> step.group(1))
                .toList();
        assertThat(commands)
                .isNotEmpty()
                .allSatisfy(
                        command -> assertThat(terminal.type(command).passed().text())
                                .contains("mctm: ran ")
                                .doesNotContain("cannot plan"));
    }
}
