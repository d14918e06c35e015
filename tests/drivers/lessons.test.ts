import { test } from 'vitest';
import { expectBorneOut, stepsOn } from '../support/lessons';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { CHILD_CLIENTS } from './support';

describeWith(DRIVER_NEEDS, 'the run of every shipped step on another client bears out its text', () => {
  test.for(stepsOn(...CHILD_CLIENTS))('$name', ({ step }) => expectBorneOut(step));
});
