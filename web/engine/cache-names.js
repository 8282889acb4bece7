/**
 * Sites on one host share their caches, as on GitHub Pages, so ours carry the site's own address.
 * @param {string} siteUrl
 */
export function cachePrefix(siteUrl) {
  return `brierly ${siteUrl} `;
}

/**
 * The caches of this site, newest first.
 * @param {string} siteUrl
 */
export async function ownCacheNames(siteUrl) {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix(siteUrl))).reverse();
}
