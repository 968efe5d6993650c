// Serves dist on this machine alone.
//
//   npm run serve [-- PORT]

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import * as path from "node:path";
import sirv from "sirv";

export const DIST = path.resolve(__dirname, "..", "dist");

/** Port 0 stands for any that is free. */
export async function serve(folder: string, port = 0): Promise<{ server: Server; url: string }> {
  const server = createServer(sirv(folder, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

async function main(): Promise<void> {
  if (!existsSync(DIST)) {
    throw new Error("there is no site yet; run `npm --prefix editors/web run build` first");
  }
  const { url } = await serve(DIST, Number(process.argv[2] ?? 8080));
  console.log(`Open ${url} in your browser. Ctrl-C stops serving it.`);
}

if (require.main === module) {
  main().catch((error: unknown) => {
    console.error(`Could not serve the site: ${String(error)}`);
    process.exitCode = 1;
  });
}
