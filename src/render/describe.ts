import type { Body, Step, StepOf } from '../model/step.ts';
import type { Description } from './document.ts';
import { describeChange } from './steps/change.ts';
import { describeExchange } from './steps/exchange.ts';
import { describeLabel, describeModelCall, describeOther } from './steps/plain.ts';
import { describeRetrieval } from './steps/retrieval.ts';
import { describeRun } from './steps/run.ts';
import { describeSession } from './steps/session.ts';
import { describeToolCall } from './steps/tool-call.ts';
import { describeTurn } from './steps/turn.ts';

const VIEWS: { [Type in Body['type']]: (step: StepOf<Type>) => Description } = {
  session: describeSession,
  turn: describeTurn,
  'model-call': describeModelCall,
  'tool-call': describeToolCall,
  retrieval: describeRetrieval,
  exchange: describeExchange,
  run: describeRun,
  change: describeChange,
  label: describeLabel,
  other: describeOther,
};

export const describe = (step: Step): Description => VIEWS[step.body.type](step as never);
