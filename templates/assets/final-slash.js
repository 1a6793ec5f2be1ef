// A server that hides `index.html` can show this page at `/bench`, where its relative links would miss.
// One that takes the slash off again sends the reader back here, and must not start a loop.
if (!/(\/|\/index(\.html)?)$/.test(location.pathname) && document.referrer !== location.href.split("#")[0]) {
  location.replace(`${location.pathname}/${location.search}${location.hash}`);
}
