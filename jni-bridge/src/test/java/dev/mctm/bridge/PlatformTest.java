package dev.mctm.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, amd64, false, x86_64-unknown-linux-gnu",
        "Linux, amd64, true, x86_64-unknown-linux-musl",
        "Linux, aarch64, false, aarch64-unknown-linux-gnu",
        "Linux, aarch64, true, aarch64-unknown-linux-musl",
        "Mac OS X, x86_64, false, x86_64-apple-darwin",
        "Mac OS X, aarch64, false, aarch64-apple-darwin",
        "Windows Server 2022, amd64, false, x86_64-pc-windows-gnu"
    })
    void aJvmLooksForALibraryThatTheReleaseBuilds(String os, String arch, boolean musl, String target)
            throws IOException {
        assertThat(Platform.of(os, arch, musl)).isEqualTo(target);
        assertThat(Files.readString(Path.of("../Makefile"))).contains(target);
    }
}
