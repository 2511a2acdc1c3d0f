FROM node:22-bookworm-slim AS build
WORKDIR /sayso
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

# ONNX Runtime's CUDA libraries are a separate download.
FROM build AS build-cuda
RUN npm run cuda

FROM nvidia/cuda:12.6.3-cudnn-runtime-ubuntu22.04 AS gpu-worker
COPY --from=build /usr/local/bin/node /usr/local/bin/node
COPY --from=build-cuda /sayso /sayso
RUN useradd --create-home sayso && install -d -o sayso /models && ln -s /sayso/dist/sayso.js /usr/local/bin/sayso
USER sayso
ENV SAYSO_MODEL_CACHE=/models
EXPOSE 3100
CMD ["sayso", "worker", "--host", "0.0.0.0"]

FROM node:22-bookworm-slim AS server
COPY --from=build --chown=node /sayso /sayso
RUN install -d -o node /data /models && ln -s /sayso/dist/sayso.js /usr/local/bin/sayso
USER node
ENV SAYSO_DATA=/data SAYSO_MODEL_CACHE=/models
EXPOSE 3000
HEALTHCHECK --start-period=3m CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["sayso", "serve", "--host", "0.0.0.0"]
