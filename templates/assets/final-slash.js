// A server that hides `index.html` can show this page at `/bench`, where its relative links would miss.
if (!/(\/|\/index(\.html)?)$/.test(location.pathname)) {
  location.replace(`${location.pathname}/${location.search}${location.hash}`);
}
