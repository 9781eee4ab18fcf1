//! A Linux camera's settings. They outlive the process, so whatever is changed is put back.

use parking_lot::{Mutex, MutexGuard};
use v4l::Device;
use v4l::control::{Control, Value};
use v4l::v4l_sys::{
    V4L2_CID_AUTO_WHITE_BALANCE, V4L2_CID_EXPOSURE_AUTO, V4L2_CID_FOCUS_AUTO, V4L2_CID_POWER_LINE_FREQUENCY,
};

use super::mains::Mains;
use crate::camera::driver::Setting;

/// The values of the control for the mains frequency.
const MAINS_50_HZ: i64 = 1;
const MAINS_60_HZ: i64 = 2;
const MAINS_AUTOMATIC: i64 = 3;

/// It is shared, so that another thread can put the settings back while the one that reads frames hangs.
#[derive(Default)]
pub(super) struct Controls(Mutex<Option<ChangedControls>>);

struct ChangedControls {
    device: Device,
    mains_before: Option<Control>,
    before_holding: Vec<Control>,
}

impl Controls {
    /// Also matches the exposure to the mains, or lamps draw bands that roll over the table and count as movement.
    pub fn take_charge_of(&self, device: Device) {
        let local = Mains::here().map(|mains| if mains == Mains::Hz50 { MAINS_50_HZ } else { MAINS_60_HZ });
        let mut values = [MAINS_AUTOMATIC].into_iter().chain(local);
        let mains_before = values.find_map(|value| replace(&device, V4L2_CID_POWER_LINE_FREQUENCY, value));
        *self.changes() = Some(ChangedControls { device, mains_before, before_holding: Vec::new() });
    }

    /// A control that the camera lacks or refuses is left alone.
    pub fn hold(&self, settings: &[Setting]) -> bool {
        let mut changes = self.changes();
        let Some(ChangedControls { device, before_holding, .. }) = changes.as_mut() else { return false };
        for control in before_holding.drain(..) {
            device.set_control(control).ok();
        }
        let manual = settings.iter().copied().map(manual_control);
        before_holding.extend(manual.filter_map(|(id, value)| replace(device, id, value)));
        !before_holding.is_empty()
    }

    pub fn restore(&self) {
        // The lock is kept to the end, so that a second caller cannot end the process half way.
        let mut changes = self.changes();
        let Some(ChangedControls { device, mains_before, before_holding }) = changes.take() else { return };
        for control in before_holding.into_iter().chain(mains_before) {
            device.set_control(control).ok();
        }
    }

    fn changes(&self) -> MutexGuard<'_, Option<ChangedControls>> {
        self.0.lock()
    }
}

/// Sets a control, and returns it as it was.
fn replace(device: &Device, id: u32, value: i64) -> Option<Control> {
    let before = device.control(id).ok()?;
    device.set_control(Control { id, value: Value::Integer(value) }).ok().map(|()| before)
}

/// The control of a setting's automatics, and the value that stops them. nokhwa's names lead to other controls.
fn manual_control(setting: Setting) -> (u32, i64) {
    match setting {
        Setting::Focus => (V4L2_CID_FOCUS_AUTO, 0),
        Setting::Exposure => (V4L2_CID_EXPOSURE_AUTO, 1),
        Setting::WhiteBalance => (V4L2_CID_AUTO_WHITE_BALANCE, 0),
    }
}
