import { isOver } from "./battle.js";
import { drawInk } from "./drawing.js";
import { byId, drawPage, rangeRing, say } from "./page.js";
import { app, fitField, gunnery } from "./scene.js";

const [stage, resolution] = [byId("stage"), Math.min(devicePixelRatio, 2)];
// Flat shapes need no WebGL, and without a graphics card a plain canvas is much the quicker.
export const ready = app
  .init({ preference: "canvas", background: 0x1c2c1a, autoDensity: true, resolution })
  .then(() => {
    stage.prepend(app.canvas);
    new ResizeObserver(() => {
      app.renderer.resize(stage.clientWidth, stage.clientHeight);
      fitField();
    }).observe(stage);
    app.ticker.add(({ elapsedMS }) => {
      if (!isOver()) gunnery.update(elapsedMS / 1000);
      drawInk(rangeRing());
      drawPage();
    });
    say("Tap the grass to build, and a tower to upgrade or sell it. Then send a wave.");
  });
