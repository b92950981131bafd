// Where the app runs. From a server, a page has the network and its own history. With no computer
// it is in a frame, and the shell around it stands in for both.

export const shell = window.frameElement ? parent.shell : undefined;
const host = shell?.hostFor(window);
if (host) window.fetch = host.fetch;

export const visit = host?.visit ?? ((url) => location.assign(url));
export const journey = host?.history ?? history;
