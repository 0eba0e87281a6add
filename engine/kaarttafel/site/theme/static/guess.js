// "Guess first": the reader sets a guess, and the answer below unfolds with that guess beside it.
"use strict";

try {
  // Only for a teacher with a live class. `table/static/seat.js` keeps this list.
  /** @type {{ teaches?: boolean }[]} */
  const rooms = JSON.parse(localStorage.getItem("kaarttafel-rooms") ?? "null")?.state.rooms ?? [];
  for (const link of parts(".ask-class")) link.hidden = !rooms.some((room) => room.teaches);
} catch {
  // A browser without storage has no class to go back to.
}

for (const form of parts(".guessing")) {
  const answer = /** @type {HTMLDetailsElement} */ (form.closest(".guess")?.nextElementSibling);
  const [slider] = /** @type {HTMLInputElement[]} */ (parts("input", form));
  const buttons = parts("button", form);
  const key = form.dataset.key ?? parts(".guessing:not([data-key])").indexOf(form);
  // The same name in both languages.
  const name = `${location.pathname.split("/").pop()}.${key}`;
  const beside = make("dl", { className: "beside", tabIndex: -1 });

  /** @param {string} label @param {string} words */
  const row = (label, words) => {
    const value = make("dd", {}, words);
    if (slider) value.style.setProperty("--share", `${Number.parseFloat(words.replace(",", "."))}%`);
    beside.append(make("dt", {}, site.say(label)), value);
  };

  /** @param {number} guess A percentage, or the number of a choice. */
  const reveal = (guess) => {
    beside.replaceChildren();
    row("you_guessed", slider ? `${guess}%` : (buttons[guess]?.textContent ?? ""));
    row("answer_is", form.dataset.answer ?? "");
    if (slider) part("output", form).textContent = `${guess}%`;
    if (slider) slider.valueAsNumber = guess;
    else for (const [place, choice] of buttons.entries()) choice.setAttribute("aria-pressed", String(place === guess));
    part("summary", answer).after(beside);
    answer.open = true;
  };

  slider?.addEventListener("input", () => {
    part("output", form).textContent = `${slider.value}%`;
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const guess = slider ? slider.valueAsNumber : buttons.indexOf(event.submitter ?? buttons[0]);
    stored.write("guesses", { ...stored.read("guesses"), [name]: guess });
    reveal(guess);
    beside.focus();
  });

  const earlier = stored.read("guesses")[name];
  if (typeof earlier === "number") reveal(earlier);
}
