FROM node:22-bookworm-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN --mount=type=cache,target=/root/.npm npm ci --include=dev --ignore-scripts
COPY schema.graphql tsconfig.json vite.config.ts ./
COPY scripts scripts
COPY migrations migrations
COPY src src
RUN npm run build

FROM node:22-bookworm-slim
WORKDIR /app
# PORT is not set here, because it would override a LISTEN_PORT that the user sets.
ENV NODE_ENV=production HOST=0.0.0.0 DATA_DIR=/app/data
COPY package.json package-lock.json schema.graphql LICENSE ./
RUN --mount=type=cache,target=/root/.npm npm ci --omit=dev --engine-strict --ignore-scripts
COPY --from=build /build/dist dist
RUN mkdir data && chown 1000:1000 data
VOLUME /app/data
# The base image's user "node", by number so that an orchestrator can see that it is not root.
USER 1000:1000
EXPOSE 8080
# A worker answers on METRICS_PORT, and the other commands on the API's port.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["node", "-e", "const { METRICS_PORT, PORT, LISTEN_PORT } = process.env; const ports = [METRICS_PORT, PORT || LISTEN_PORT || 8080].filter(Boolean); Promise.any(ports.map((port) => fetch(`http://127.0.0.1:${port}/readyz`))).then((response) => process.exit(response.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["node", "dist/src/cli/main.js"]
CMD ["serve"]
