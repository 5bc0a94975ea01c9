
// Added to simcord's script: follow the bottom of the channel as Discord does, until the reader scrolls up.
{
  const timeline = document.getElementById("channel-timeline");
  let following = true;
  let redrawn = false;
  let before = { top: 0, range: 0 };
  new MutationObserver(() => { redrawn = true; }).observe(timeline, { childList: true, subtree: true });
  document.getElementById("message-picker").addEventListener("click", () => { following = false; });
  // A command's answer comes at the bottom, and Discord goes there.
  document.getElementById("channel-composer").addEventListener("keydown", () => { following = true; }, true);

  // simcord keeps putting back an earlier position. The reader's own scrolling does not come through here.
  const scrollTop = Object.getOwnPropertyDescriptor(Element.prototype, "scrollTop");
  Object.defineProperty(timeline, "scrollTop", {
    get: scrollTop.get,
    set: (top) => scrollTop.set.call(timeline, following ? timeline.scrollHeight : top),
  });

  (function follow() {
    const range = timeline.scrollHeight - timeline.clientHeight;
    if (range - timeline.scrollTop <= 1) following ||= timeline.scrollTop > before.top || range === 0;
    // A redraw moves the scroll position too, and that is not the reader's doing.
    else if (!redrawn && range === before.range && timeline.scrollTop < before.top) following = false;
    else if (following) timeline.scrollTop = range;
    before = { top: timeline.scrollTop, range };
    redrawn = false;
    requestAnimationFrame(follow);
  })();
}
