//! Starting other programs without a window of their own.

use std::process::Command;

/// Windows would otherwise open a console for each child of a program that has none.
pub fn hide_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command
}
