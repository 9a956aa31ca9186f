// Hides the page until all its scripts have run, since a button that is drawn before them would swallow its first tap.
// It is no module, so that the browser runs it before it draws anything.
document.documentElement.style.visibility = "hidden";
document.addEventListener("DOMContentLoaded", () => (document.documentElement.style.visibility = ""));
