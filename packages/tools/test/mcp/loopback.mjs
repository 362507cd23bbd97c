// The reference server listens on every address, at a fixed port. This keeps it to a free one on loopback.
import { Server } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => process.send(this.address().port));
};
process.on("disconnect", () => process.exit());
