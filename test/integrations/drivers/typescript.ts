import { editNotice, Sayso } from "@/lib/client";
import { REFUND, recordingRefund } from "../support/refund";

export const driver = {
  name: "the TypeScript client",
  start(settings) {
    const ran = [];
    const sayso = new Sayso(settings);
    const { name, ...specification } = REFUND;
    async function call({ id, args }) {
      let notice = "";
      const onEdit = (action) => {
        notice = `${editNotice(action)}\n`;
      };
      const refund = sayso.guard(name, recordingRefund(ran), { ...specification, callId: id, onEdit });
      return refund(args).then((result) => notice + result, String);
    }
    return { ran: () => ran, turn: (calls) => Promise.all(calls.map(call)) };
  },
};
