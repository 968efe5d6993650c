// The service worker, which keeps the site for use without a network. A new build takes over once every
// tab of the old one is closed, so that a page never meets another build's server.

export {};

/** The build fills these in. */
declare const FILES: string[];
declare const BUILD: string;

/** TypeScript cannot have the types of a service worker beside those of a page. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** Other sites may share the host. */
const prefix = `puzzle-ls ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const requests = ["./", ...FILES].map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(prefix + BUILD).then((cache) => cache.addAll(requests)));
});

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((it) => it.startsWith(prefix) && it !== prefix + BUILD);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("activate", (event) => {
  event.waitUntil(takeOver());
});

async function find(request: Request): Promise<Response> {
  const kept = await caches.match(request, { cacheName: prefix + BUILD, ignoreSearch: true });
  // A browser refuses a page that was reached by a redirect, as some hosts make of `.html`.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

self.addEventListener("fetch", (event) => {
  event.respondWith(find(event.request));
});
