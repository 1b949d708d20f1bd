// Passing the address on to a friend.

import { byId, fill } from "./dom.js";

/** @param {string} link */
export async function share(link) {
  const [pressed, url] = [byId("share"), new URL(link, location.href).href];
  try {
    if (navigator.share && location.protocol !== "file:")
      return await navigator.share({ title: document.title, url });
    await navigator.clipboard.writeText(url);
    pressed.textContent = "Link copied";
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return;
    pressed.textContent = "Copy the address";
  }
  setTimeout(() => fill(pressed, "Share"), 2500);
}
