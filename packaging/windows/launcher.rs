//! Opens Driftwink's window without a console, whose closing would end the game.
//!
//! `driftwink.exe` itself stays a console program, so that a shell waits for its commands and shows what they print.

#![windows_subsystem = "windows"]

use std::env;
use std::ffi::c_void;
use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Command, ExitCode, Output};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const MB_ICONERROR: u32 = 0x10;

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *const c_void, text: *const u16, title: *const u16, style: u32) -> i32;
}

fn main() -> ExitCode {
    let complaint = match run() {
        Ok(output) if output.status.success() => return ExitCode::SUCCESS,
        Ok(output) => format!("Driftwink stopped ({}).\n\n{}", output.status, String::from_utf8_lossy(&output.stderr)),
        Err(error) => format!("driftwink.exe could not be started ({error}). Unpack the whole folder, and try again."),
    };
    let [text, title] = [&complaint, "Driftwink"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both strings end in a zero, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    ExitCode::FAILURE
}

fn run() -> io::Result<Output> {
    let program = env::current_exe()?.with_file_name("driftwink.exe");
    Command::new(program).args(env::args_os().skip(1)).creation_flags(CREATE_NO_WINDOW).output()
}
