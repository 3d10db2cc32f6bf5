package dev.mctm.bridge;

/** Shows what a long call has to say, and cancels it when the build is interrupted. */
final class Progress implements Listener {
    private final Console console;

    Progress(Console console) {
        this.console = console;
    }

    @Override
    public boolean goesOn() {
        return !Thread.currentThread().isInterrupted();
    }

    @Override
    public void say(String line) {
        console.info(line);
    }
}
