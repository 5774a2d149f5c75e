// Keeps the Shotclock page that registered it, so that the page still opens with no network.
const page = self.registration.scope;
const shelf = () => caches.open("shotclock");

self.addEventListener("install", (event) => event.waitUntil(shelf().then((cache) => cache.add(page))));

async function newestOrKept(event) {
  try {
    const response = await fetch(event.request);
    const copy = response.clone();
    if (response.ok) event.waitUntil(shelf().then((cache) => cache.put(page, copy)));
    return response;
  } catch {
    return (await shelf()).match(page);
  }
}

self.addEventListener("fetch", (event) => {
  if (event.request.url.split(/[?#]/)[0] === page) event.respondWith(newestOrKept(event));
});
