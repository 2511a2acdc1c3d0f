export const DEVICE_CHOICES = ["auto", "cuda", "cpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];
export type Device = Exclude<DeviceChoice, "auto">;

/** ONNX Runtime's own message is a long line of source paths. */
function cudaProblem({ message }: Error): string {
  if (/libonnxruntime_providers_(shared|cuda)\.so: cannot open/.test(message))
    return "ONNX Runtime's CUDA libraries are not installed; run `npm run cuda`";
  const library = /(lib[\w.+-]+): cannot open shared object/.exec(message)?.[1];
  if (library) return `${library} was not found; install NVIDIA's driver, CUDA and cuDNN`;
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
