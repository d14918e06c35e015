FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json /app/docker-compose.yml /app/LICENSE /app/server/wire/generated/NOTICE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/drivers drivers
COPY --from=build /app/out out
COPY --from=build /app/scenarios scenarios
USER node
EXPOSE 3000
ENTRYPOINT ["node", "bin/acklab.js"]
CMD ["serve", "--host", "0.0.0.0"]
