// This runs at the end of simcord's app.js, and uses its `ui`, `state`, `dispatch` and `commandPicker`.
// page.py supplies `demo`.

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
// simcord rewrites its status line at every change of state.
const onChange = (update) => {
  const observer = new MutationObserver(update);
  observer.observe(ui.action, { childList: true });
  observer.observe(ui.app, { attributeFilter: ["aria-busy"] });
  update();
};
document.title = "fearbot demo";

// Show times in the reader's own zone.
{
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  let profile = state.profile;
  Object.defineProperty(state, "profile", { get: () => profile, set: (next) => (profile = { ...next, timezone }) });
}

// The header: a tab for each channel, and "Viewing as".
{
  const tabs = demo.channels.map(({ name, label }) => {
    const onclick = async () => {
      await request(`/api/pages?channel=${name}`, "POST", {}, null);
      dispatch("viewer", { viewer_id: state.viewerId }); // which redraws everything
    };
    return element("button", { type: "button", name, onclick }, label);
  });
  document.querySelector(".channel-header").append(...tabs, ui.viewer.parentElement);
  onChange(() => tabs.forEach((tab) => (tab.ariaCurrent = tab.name === state.snapshot?.channel?.name)));
}

// Enter sends a command that lacks nothing, unless the arrow keys have just picked from a list.
{
  let picking = false;
  const isWhole = (field) => {
    const { draft } = commandPicker.status();
    return draft ? draft.submittable && !field.value : demo.bare.includes(ui.composer.value.trim().toLowerCase());
  };
  const onKey = (event) => {
    if (event.key === "Enter" && !picking && !event.target.matches("button:not(.command-chip)") && isWhole(event.target)) {
      event.preventDefault();
      event.stopPropagation();
      ui.composerForm.requestSubmit();
    }
    picking = event.key === "ArrowUp" || event.key === "ArrowDown";
  };
  ui.composerForm.addEventListener("keydown", onKey, true);
}

// Tapping a command puts it in the composer.
ui.channel.addEventListener("click", ({ target }) => {
  if (!target.matches(":is(.channel-timeline, #suggestion) .command-mention")) return;
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  ui.composer.focus();
});

// One line suggests what to try next.
{
  const line = element("p", { id: "suggestion" });
  ui.composerForm.before(line);
  onChange(() => {
    const parts = (state.snapshot?.suggestion ?? "").split("`");
    if (parts.join("") === line.textContent) return;
    line.replaceChildren(...parts.map((part, n) => (n % 2 ? element("span", { className: "command-mention" }, part) : part)));
  });
}

// Say what to do when the address lacks its key, or the demo has stopped.
{
  const notice = element(
    "div",
    { id: "no-game" },
    element("h1", {}, "fearbot demo"),
    element("p", {}, "Open the whole address that “fearbot demo” printed in your terminal, with the key after the # sign."),
    element("p", {}, "The key is new at each start. If the demo has stopped, start it again and open the new address."),
  );
  document.body.append(notice);
  onChange(() => {
    const refused = state.diagnostics.some(({ code }) => code === "bootstrap-failed");
    notice.hidden = !(!state.capability || refused || state.closed || /error|uncertain/.test(state.transport.state));
  });
}

// Bring each reply into view, wherever the channel was scrolled to. A tall one shows its top.
{
  const { timeline, messageList: list } = ui;
  let newest = 0n;
  let waiting = false;

  const reveal = () => {
    waiting = !window.simcordPreview?.ready;
    if (waiting) return void requestAnimationFrame(reveal); // the page is still placing things
    const fresh = [...list.children].filter((item) => BigInt(item.dataset.messageId ?? 0) > newest);
    if (!fresh.length) return;
    newest = BigInt(fresh.at(-1).dataset.messageId);
    timeline.scrollTop = timeline.scrollHeight;
    const above = timeline.getBoundingClientRect().top - fresh.at(-1).getBoundingClientRect().top;
    timeline.scrollTop -= Math.max(above, 0);
    ui.newMessages.hidden = true;
    timeline.dispatchEvent(new Event("scroll")); // or the page would put back the place that it remembers
  };

  new MutationObserver(() => {
    if (!list.children.length) newest = 0n; // another viewer or channel is coming
    if (!waiting) requestAnimationFrame(reveal);
    waiting = true;
  }).observe(list, { childList: true });
}
