// A page is drawn before its modules have run, and nothing would guard a tap on it. This is no
// module, so it runs first. The event comes even if they fail, and the plain forms then work.

document.documentElement.classList.add("arriving");
document.addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("arriving"));
