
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

// simcord shows one channel. A menu beside "Viewing as", or a tap on a thread's name, goes to its threads and back.
{
  const menu = Object.assign(document.createElement("select"), { id: "place-picker", ariaLabel: "Channel or thread" });
  const go = (place) => dispatch("viewer", { viewer_id: document.getElementById("viewer-picker").value, place });
  let listed = "";
  document.getElementById("messages-toggle").after(menu);
  menu.addEventListener("change", () => go(menu.value));
  document.getElementById("channel-timeline").addEventListener("click", ({ target }) => {
    const named = target.matches(".mention") && [...menu.options].findLast((each) => each.text === target.textContent);
    if (named) go(named.value);
  });
  setInterval(() => {
    const { places = [], channelId } = state.snapshot ?? {};
    if (listed === (listed = JSON.stringify([places, channelId]))) return;
    menu.replaceChildren(...places.map(([id, name]) => new Option(`#${name}`, id, false, id === channelId)));
    menu.hidden = places.length < 2;
  }, 100);
}

// simcord drops a tap that is made while it is busy, and names a control by its place. Discord sends each tap, by its id.
{
  const send = actions.dispatch;
  const waiting = [];
  const find = (part, key) =>
    part.control_key === key ? part : (part.components ?? []).map((each) => find(each, key)).find(Boolean);
  const sendNext = () => {
    if (waiting.length && !actions.admissionBlocked()) send(...waiting.shift());
  };
  actions.dispatch = (kind, extra, metadata) => {
    if (kind !== "click" && kind !== "select") return send(kind, extra, metadata);
    const tapped = find({ components: Object.values(state.snapshot.messages) }, extra.control_key);
    waiting.push([kind, { ...extra, custom_id: tapped?.custom_id }, metadata]);
    return sendNext();
  };
  setInterval(sendNext, 20);
}
