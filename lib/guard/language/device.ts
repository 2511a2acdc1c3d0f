export const DEVICE_CHOICES = ["auto", "cuda", "cpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];
export type Device = Exclude<DeviceChoice, "auto">;

/** ONNX Runtime's own messages are long lines of source paths. Only its log names a missing library. */
function cudaProblem({ message }: Error): string {
  if (/Failed to load (shared )?library/.test(message))
    return "its libraries did not load. They need `npm run cuda`, NVIDIA's driver, CUDA 12 and cuDNN 9";
  return /CUDA failure \d+: [^;]+/.exec(message)?.[0].trim() ?? message.trim().slice(0, 300);
}

/**
 * Loads on the best device that works. `load` must run the model too: a device counts only once it has given
 * an answer. Only "auto" falls back.
 */
export async function onBestDevice<T>(
  choice: DeviceChoice,
  load: (device: Device) => Promise<T>,
): Promise<{ loaded: T; device: Device; deviceReason?: string }> {
  if (choice === "cpu") return { loaded: await load("cpu"), device: "cpu" };
  try {
    return { loaded: await load("cuda"), device: "cuda" };
  } catch (error) {
    const deviceReason = `CUDA is not usable: ${cudaProblem(error as Error)}.`;
    if (choice === "cuda") throw new Error(deviceReason, { cause: error });
    return { loaded: await load("cpu"), device: "cpu", deviceReason };
  }
}
