export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** The touch buttons that are down. */
export const held = new Set<string>();
for (const id of ["left", "right", "jump"]) {
  const button = byId(id);
  button.onpointerdown = ({ pointerId }: PointerEvent): void => {
    // A touch belongs to the button that it began on until it is released. Then a thumb can slide to the next.
    button.releasePointerCapture(pointerId);
    held.add(id);
  };
  button.onpointerenter = ({ buttons }: PointerEvent): unknown => buttons > 0 && held.add(id);
  button.onpointerup = button.onpointerleave = (): unknown => held.delete(id);
  button.oncontextmenu = (event: Event): void => event.preventDefault();
}

export function showReadings(health: number, pests: number, wind: number): void {
  const arrows = (wind < 0 ? "‹" : "›").repeat(Math.abs(wind) / 60);
  (byId("health") as HTMLMeterElement).value = health;
  // A screen reader says an output again each time that it is written.
  for (const [id, text] of Object.entries({ pests: String(pests), wind: arrows })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** The first side to fall has lost, whatever is still in the air. */
export function showEnding(outcome: string): void {
  if (!byId("ending").hidden) return;
  byId("outcome").textContent = outcome;
  byId("ending").hidden = false;
  byId("again").focus();
}
