/** Calls a user's callback. Nothing waits for it, and if it fails, it fails alone. */
export async function notify<Value>(observer: ((value: Value) => unknown) | undefined, value: Value): Promise<void> {
  try {
    await observer?.(value);
  } catch (error) {
    console.error("A callback of the chat client failed:", error);
  }
}
