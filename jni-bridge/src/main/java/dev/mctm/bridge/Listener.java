package dev.mctm.bridge;

/** Hears from the core about ten times a second, on the thread that called it. */
interface Listener {
    /** Returns false to cancel the call. */
    boolean goesOn();

    /** A line that cannot wait for the reply. */
    void say(String line);
}
