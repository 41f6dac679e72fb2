// Counts down each running clock. A served page goes by the referee's computer, since a phone's time may be wrong.
{
  const ROUGHNESS = 2000; // milliseconds; the server tells its time only to the second
  let ahead = 0; // how far the server's time is ahead of ours

  const tick = () => {
    for (const face of document.querySelectorAll("[data-ends-at]")) {
      const left = Math.max(0, Math.ceil((face.dataset.endsAt - Date.now() - ahead) / 1000));
      const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      const words = left ? digits : face.dataset.over;
      if (face.textContent !== words) face.textContent = words;
      face.classList.toggle("over", !left);
    }
  };

  const askTime = async () => {
    if (document.documentElement.dataset.source !== "server" || !document.querySelector("[data-ends-at]")) return;
    const response = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
    const difference = Date.parse(response?.headers.get("Date")) + 500 - Date.now();
    if (!Number.isNaN(difference)) ahead = Math.abs(difference) > ROUGHNESS ? difference : 0;
  };

  const refresh = () => {
    tick();
    askTime();
  };
  refresh();
  setInterval(tick, 250);
  document.addEventListener("refreshed", refresh);
}
