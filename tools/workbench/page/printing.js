// A browser prints the page's address in the margin, so the token is taken out of it meanwhile.
const { search } = location;
/** @param {string} query */
const showQuery = (query) =>
  history.replaceState(history.state, "", location.pathname + query + location.hash);
window.addEventListener("beforeprint", () => showQuery(""));
window.addEventListener("afterprint", () => showQuery(search));
