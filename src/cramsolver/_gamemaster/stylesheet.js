// Draws a state of Cram for Gamemaster. The state says which cells are holes.
function renderstate(state) {
  const { rows, cols, title, note } = {{board}};
  const looks = new Map([
    ["empty", { letter: "", colour: "#f5f5f5" }],
    ["red", { letter: "R", colour: "red" }],
    ["blue", { letter: "B", colour: "blue" }],
  ]);
  const hole = { letter: "", colour: "#333" };
  // Gamemaster's page is 640 pixels wide, and each cell has a border of 2.
  const side = Math.max(10, Math.min(70, Math.floor(636 / Math.max(rows, cols)) - 2));

  const marks = new Map();
  let control = "unknown";
  for (const fact of state) {
    if (fact[0] === "cell") marks.set(`${fact[1]},${fact[2]}`, fact[3]);
    if (fact[0] === "control") control = fact[1];
  }

  function add(parent, tag, text, style) {
    const element = document.createElement(tag);
    element.textContent = text;
    Object.assign(element.style, style);
    parent?.append(element);
    return element;
  }

  const picture = add(null, "div", "", { textAlign: "center", fontFamily: "Arial, sans-serif" });
  add(picture, "h2", title);
  add(picture, "div", `Turn: ${control}`, {
    marginBottom: "12px",
    fontSize: "18px",
    color: looks.get(control)?.colour,
  });
  const table = add(picture, "table", "", { borderCollapse: "collapse", margin: "auto" });
  for (let row = 1; row <= rows; row++) {
    const line = table.insertRow();
    for (let col = 1; col <= cols; col++) {
      const { letter, colour } = looks.get(marks.get(`${row},${col}`)) ?? hole;
      const square = add(line, "td", "", {
        padding: "0",
        border: "2px solid black",
        background: colour,
      });
      add(square, "div", letter, {
        width: `${side}px`,
        height: `${side}px`,
        font: `bold ${Math.min(18, Math.round(side * 0.7))}px/${side}px Arial, sans-serif`,
        textAlign: "center",
        color: "white",
      });
    }
  }
  add(picture, "p", note, { marginTop: "12px" });
  return picture;
}
