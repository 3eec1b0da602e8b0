import { expect, it } from 'vitest';
import { placeWindow } from './window-state.ts';

const laptop = { x: 0, y: 25, width: 1440, height: 875 };
const monitor = { x: -2560, y: 0, width: 2560, height: 1440 };
const onMonitor = { x: -2400, y: 100, width: 2000, height: 1200 };

it('puts the window back where it was', () => {
  expect(placeWindow(onMonitor, laptop, [laptop, monitor])).toEqual(onMonitor);
});

it('fits it to the main display when its own has gone', () => {
  expect(placeWindow(onMonitor, laptop, [laptop])).toEqual({ width: 1440, height: 875 });
});

it('does not leave its title bar out of reach', () => {
  const above = { x: 100, y: -300, width: 1000, height: 700 };
  expect(placeWindow(above, laptop, [laptop])).toEqual({ width: 1000, height: 700 });
});
