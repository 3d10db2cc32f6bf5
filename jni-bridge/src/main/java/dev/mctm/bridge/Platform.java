package dev.mctm.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;

/** Names the JVM's platform as Rust names its targets, which is how the jar's libraries are filed. */
final class Platform {
    private Platform() {}

    static String current() {
        return of(System.getProperty("os.name"), System.getProperty("os.arch"), usesMusl());
    }

    static String of(String osName, String osArch, boolean musl) {
        String os = osName.toLowerCase(Locale.ROOT);
        String arch = osArch.replace("amd64", "x86_64").replace("arm64", "aarch64");
        if (os.startsWith("linux")) {
            return arch + "-unknown-linux-" + (musl ? "musl" : "gnu");
        }
        if (os.startsWith("windows")) {
            return arch + "-pc-windows-gnu";
        }
        return arch + (os.startsWith("mac") ? "-apple-darwin" : "-unknown-" + os);
    }

    /** What counts is this process's C library: a machine may have both. */
    private static boolean usesMusl() {
        try {
            return Files.readAllLines(Paths.get("/proc/self/maps"), StandardCharsets.ISO_8859_1).stream()
                    .anyMatch(line -> line.contains("ld-musl-") || line.contains("-linux-musl/libc.so"));
        } catch (IOException notLinux) {
            return false;
        }
    }
}
