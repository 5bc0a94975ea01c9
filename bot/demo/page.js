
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

// simcord writes a countdown once, to the nearest minute. Discord's runs.
{
  let frame = { time: null, seenAt: 0 };
  setInterval(() => {
    const time = state.profile.presentationTime;
    if (time !== frame.time) frame = { time, seenAt: performance.now() };
    const now = Date.parse(time) + performance.now() - frame.seenAt;
    const words = new Intl.RelativeTimeFormat(state.profile.locale);
    for (const stamp of document.querySelectorAll("time.discord-timestamp")) {
      if (!/second|minute|now/.test(stamp.textContent)) continue;
      const seconds = Math.round((Date.parse(stamp.dateTime) - now) / 1000);
      stamp.firstChild.data =
        Math.abs(seconds) < 120 ? words.format(seconds, "second") : words.format(Math.trunc(seconds / 60), "minute");
    }
  }, 100);
}
