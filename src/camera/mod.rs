//! Webcam capture and reconnection. The only module that knows nokhwa.
