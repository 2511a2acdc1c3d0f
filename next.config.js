/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  images: { unoptimized: true },
  // `npm run typecheck` covers more than a build would.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["pino"],
};
