// Points the examples at this server, and makes their Send buttons call it.
const base = new URL(".", location.href).href.slice(0, -1);
for (const origin of document.querySelectorAll(".origin")) origin.textContent = base;

for (const button of document.querySelectorAll(".example button")) {
  const example = button.parentElement;
  const status = example.querySelector("[role=status]");
  const reply = example.querySelector(".reply");
  button.addEventListener("click", async () => {
    const key = document.getElementById("api-key").value.trim();
    status.textContent = "Sending…";
    reply.hidden = true;
    try {
      const response = await fetch(base + example.dataset.path, {
        method: example.dataset.method,
        headers: { "Content-Type": "application/json", ...(key && { "X-Api-Key": key }) },
        body: example.querySelector("code")?.textContent,
      });
      // A list of cards or slots reads best on one line.
      reply.textContent = JSON.stringify(await response.json(), null, 2).replace(
        /\[\n[^[\]{}]*\]/g,
        (list) => list.replace(/,\n */g, ", ").replace(/\n */g, ""),
      );
      reply.hidden = false;
      status.textContent = `HTTP ${response.status}`;
    } catch (error) {
      status.textContent = `The call failed: ${error.message}`;
    }
  });
}
