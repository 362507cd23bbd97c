import type { Handler } from "@quorate/host";
import { parse, QuorateError, type Route } from "@quorate/protocol";
import type { Members } from "@quorate/validation";
import { isMember } from "../access.ts";
import type { Member } from "../member/member.ts";
import { memberRoutes } from "../routes.ts";

export function memberHandlers(members: Members, { answers }: Member): Handler[] {
  return Object.entries<Route>(memberRoutes).map(([name, route]) => ({
    route,
    async answer(input, { caller }) {
      if (!isMember(members, caller)) {
        throw new QuorateError(
          "forbidden",
          `${caller} is not a member of this committee. Only members may call ${route.path}.`,
        );
      }
      members.heardFrom(caller);
      return answers[name as keyof typeof answers](parse(route.input, input, "call") as never);
    },
  }));
}
