import { type UIEvent, useRef, useState } from "react";

/** Further in one frame than anybody can read. */
const LEAP_PX = 400;
const SAME_GESTURE_MS = 200;

/** Whether a list is being dragged past in leaps, and its scroll handler. One jump, as to a row, is no flight. */
export function useFlying(): [flying: boolean, onScroll: (event: UIEvent) => void] {
  const [flying, setFlying] = useState(false);
  const last = useRef({ top: 0, leaptAt: Number.NEGATIVE_INFINITY });
  const onScroll = ({ currentTarget: { scrollTop: top }, timeStamp }: UIEvent): void => {
    const leapt = Math.abs(top - last.current.top) > LEAP_PX;
    setFlying(leapt && timeStamp - last.current.leaptAt < SAME_GESTURE_MS);
    last.current = { top, leaptAt: leapt ? timeStamp : Number.NEGATIVE_INFINITY };
  };
  return [flying, onScroll];
}
