FROM node:24-bookworm-slim

RUN install -d -o node -g node /opt/quorate /data \
  && ln -s /opt/quorate/bin/quorate.mjs /usr/local/bin/quorate
USER node
WORKDIR /opt/quorate
COPY --chown=node:node . .
RUN npm run build

ENV QUORATE_HOME=/data
VOLUME /data
EXPOSE 4800
ENTRYPOINT ["quorate"]
CMD ["node"]
