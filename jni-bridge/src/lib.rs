//! The one native method of `dev.mctm.bridge.Native`: JSON in, JSON out, progress and cancel.

use jni::JNIEnv;
use jni::errors::Result;
use jni::objects::{JByteArray, JClass, JObject};
use mctm_core::api::{self, Event};

// Zig drops the list of exports that Rust gives it. With none, the linker would export every symbol, and drop no code.
#[cfg(all(windows, target_env = "gnu"))]
std::arch::global_asm!(".section .drectve", r#".ascii " -export:Java_dev_mctm_bridge_Native_call""#, ".text");

/// Gives null only with a Java exception pending, such as when the JVM is out of memory.
#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_mctm_bridge_Native_call<'a>(
    mut env: JNIEnv<'a>,
    _: JClass<'a>,
    request: JByteArray<'a>,
    listener: JObject<'a>,
) -> JByteArray<'a> {
    let reply = env.convert_byte_array(request).and_then(|request| {
        let mut progress = |event: Event| tell(&mut env, &listener, event).unwrap_or(false);
        let reply = api::handle_json(&request, &mut progress);
        // A listener that threw has cancelled the call, and the reply says so.
        env.exception_clear()?;
        env.byte_array_from_slice(&reply)
    });
    reply.unwrap_or_default()
}

fn tell(env: &mut JNIEnv, listener: &JObject, event: Event) -> Result<bool> {
    if env.exception_check()? {
        return Ok(false);
    }
    env.with_local_frame(1, |env| match event {
        Event::Work(..) => env.call_method(listener, "goesOn", "()Z", &[])?.z(),
        Event::Line(line) => {
            let line = env.new_string(line)?;
            env.call_method(listener, "say", "(Ljava/lang/String;)V", &[(&line).into()]).map(|_| true)
        }
    })
}
