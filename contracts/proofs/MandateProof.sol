// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMandates} from "../src/periphery/interfaces/IMandates.sol";
import {Line} from "../src/periphery/interfaces/IRuns.sol";
import {VM} from "../test/support/Vm.sol";
import {AGENT, FUNDER, OWNER, PAYEE, START, World} from "./World.sol";

/// @title With no approval, nobody takes more from a funder than its mandate
contract MandateProof is World {
    function setUp() public override {
        super.setUp();
        _fund(FUNDER);
        VM.prank(FUNDER);
        token.approve(address(mandates), type(uint256).max);
    }

    /// @notice The step of an induction. From any amount spent in a window of any length, under any later mandate and at
    /// any later time, a run keeps to the mandate, and the accounts then hold what has really left in the window.
    function proveLimits(uint128 spent, uint32 window, Limits memory limits, uint40 end, uint32 wait, Line[2] memory two)
        public
    {
        _grant(Limits(type(uint128).max, type(uint128).max, window), type(uint40).max);
        if (spent != 0) _take(account, _one(spent));
        _grant(limits, end);
        _wait(wait);

        Line[] memory lines = new Line[](2);
        (lines[0], lines[1]) = (two[0], two[1]);
        uint256 taken = _take(account, lines);

        bool sameWindow = spent != 0 && wait < window;
        uint256 inWindow = sameWindow ? spent + taken : taken;
        assert(taken <= limits.perDecision && inWindow <= limits.perPeriod && block.timestamp < end);
        assert(token.balanceOf(PAYEE) == spent + taken);
        IMandates.MandateState memory state = mandates.getMandate(AGENT, FUNDER, address(token));
        assert(state.spent == inWindow);
        assert(state.windowEnd == (sameWindow ? uint256(START) + window : block.timestamp + limits.period));
    }

    /// @notice Only the agent's account takes anything, and not after a revocation, a pause or a round trip.
    function proveEnds(address caller, uint256 amount, bool revoked, bool paused, bool sold) public {
        _grant(Limits(type(uint128).max, type(uint128).max, 1), type(uint40).max);
        if (revoked) {
            VM.prank(FUNDER);
            mandates.revoke(AGENT, address(token));
        }
        VM.startPrank(OWNER);
        if (sold) {
            registry.transferFrom(OWNER, OWNER, AGENT);
            registry.setDefinition(AGENT, "d");
        }
        if (paused) registry.pause(AGENT);
        VM.stopPrank();

        _take(caller, _one(amount));
        assert(caller == account && !revoked && !paused && !sold);
    }

    function _grant(Limits memory limits, uint40 end) private {
        address[] memory payees = new address[](1);
        payees[0] = PAYEE;
        IMandates.Mandate memory mandate =
            IMandates.Mandate(limits.perDecision, limits.perPeriod, limits.period, end, 0, address(0), 0, payees);
        VM.prank(FUNDER);
        VM.assume(_attempt(address(mandates), abi.encodeCall(mandates.grant, (AGENT, address(token), mandate))));
    }

    /// @dev A call that reverts changes nothing, so only those that succeed are followed.
    function _take(address caller, Line[] memory lines) private returns (uint256) {
        uint256 before = token.balanceOf(FUNDER);
        VM.prank(caller);
        VM.assume(_attempt(address(mandates), abi.encodeCall(mandates.payFrom, (AGENT, FUNDER, address(token), lines))));
        return before - token.balanceOf(FUNDER);
    }

    function _one(uint256 amount) private pure returns (Line[] memory lines) {
        lines = new Line[](1);
        lines[0] = Line("first", PAYEE, amount);
    }
}
