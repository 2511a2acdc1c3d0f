import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { onBestDevice } from "./device";

const failingOnCuda = (message) => async (device) => {
  if (device === "cuda" && message) throw new Error(message);
  return `on ${device}`;
};

test("CUDA is taken where it works, unless the CPU is asked for", async () => {
  expect(await onBestDevice("auto", failingOnCuda())).toEqual({ loaded: "on cuda", device: "cuda" });
  expect(await onBestDevice("cpu", failingOnCuda())).toEqual({ loaded: "on cpu", device: "cpu" });
});

test.each([
  ["OrtSessionOptionsAppendExecutionProvider_Cuda: Failed to load shared library", "npm run cuda"],
  [
    "cuda_call.cc:129 CUDA failure 100: no CUDA-capable device is detected ; GPU=-1",
    "no CUDA-capable device is detected.",
  ],
  ['Unsupported device: "cuda"', "Unsupported device"],
])("after “%s” it falls back with the reason, unless CUDA was demanded", async (message, reason) => {
  expect(await onBestDevice("auto", failingOnCuda(message))).toEqual({
    loaded: "on cpu",
    device: "cpu",
    deviceReason: expect.stringContaining(reason),
  });
  await expect(onBestDevice("cuda", failingOnCuda(message))).rejects.toThrow(reason);
});

// It drops its own documented value `cuda12`, and under `npm run` then exits without a word or a download.
test("ONNX Runtime's installer reads `npm run cuda` as an order to install", () => {
  const [, ...args] = JSON.parse(readFileSync("package.json", "utf8")).scripts.cuda.split(" ");
  const flag = 'require(path.resolve(process.argv[1], "../install-utils.js")).parseInstallFlag()';
  expect(execFileSync(process.execPath, ["--print", flag, "--", ...args], { env: {} }).toString()).toContain("true");
});
