// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";
import {IDecisions} from "./interfaces/IDecisions.sol";
import {IInteractionLedger as ILedger} from "./interfaces/IInteractionLedger.sol";

/// @title What a contract inherits to ask an agent for a verdict, and to read it
/// @notice Neither Quorate contract is enough alone. The ledger says `Approved` while a person has yet to confirm,
/// and `Decisions` goes by a key that any listed proposer can use. `rulingOf` holds the one against the other.
abstract contract AgentClient {
    /// @dev Only `Pending` and `AwaitingHuman` can change. `Unconfirmed` waited for a person, who never confirmed.
    enum Ruling {
        None,
        Pending,
        AwaitingHuman,
        Approved,
        Rejected,
        Refused,
        Expired,
        Unconfirmed
    }

    IDecisions private immutable _decisions;
    ILedger private immutable _ledger;

    mapping(uint256 requestId => address) private _tippers;

    error UnexpectedPayment(address sender);

    constructor(IDecisions decisions) {
        _decisions = decisions;
        _ledger = ILedger(decisions.ledger());
    }

    /// @dev The ledger returns a tip to the contract that asked.
    receive() external payable virtual {
        require(msg.sender == address(_ledger), UnexpectedPayment(msg.sender));
    }

    /// @notice Returns the tip of a refused or expired request to whoever caused it. Anyone may call it.
    function reclaimTip(uint256 requestId) external virtual {
        _ledger.reclaim(requestId);
        address tipper = _tippers[requestId];
        uint256 tip = _ledger.getRequest(requestId).tip;
        // A request that was made without `_askForVerdict` has no tipper, and its tip stays here.
        if (tipper != address(0) && tip != 0) Address.sendValue(payable(tipper), tip);
    }

    /// @notice Where a request stands. Act on `Approved` and nothing else. It is `None` for anyone else's request.
    function rulingOf(uint256 requestId) public view returns (Ruling) {
        if (_tippers[requestId] == address(0)) return Ruling.None;
        ILedger.Request memory request = _ledger.getRequest(requestId);
        if (request.outcome == ILedger.Outcome.Pending) return Ruling.Pending;
        if (request.outcome == ILedger.Outcome.Rejected) return Ruling.Rejected;
        if (request.outcome == ILedger.Outcome.Expired) return Ruling.Expired;
        if (request.outcome != ILedger.Outcome.Approved) return Ruling.Refused;

        // Where anyone may propose, the proposer is part of the key.
        IDecisions.Decision memory decision = _decisionOf(request.agentId, address(this), requestId);
        if (decision.attempt == 0) decision = _decisionOf(request.agentId, address(0), requestId);
        // A request made on chain is always a key's first attempt. A later one is someone else's proposal.
        if (decision.attempt != 1) return Ruling.Unconfirmed;
        if (decision.status == IDecisions.Status.Approved) return Ruling.Approved;
        return decision.status == IDecisions.Status.AwaitingHuman ? Ruling.AwaitingHuman : Ruling.Unconfirmed;
    }

    /// @notice Proposes a verdict with no action, in a session of its own and under the key `request-<ID>`.
    /// @dev Each call is judged afresh, so the caller decides whether a rejected question may be put again.
    /// @param tip Paid from this contract's balance. `reclaimTip` returns it to `msg.sender`.
    function _askForVerdict(uint256 agentId, string memory question, uint40 deadline, uint256 tip)
        internal
        returns (uint256 requestId)
    {
        requestId = _ledger.totalRequests() + 1;
        _tippers[requestId] = msg.sender;

        ILedger.Ask memory ask;
        (ask.agentId, ask.text, ask.deadline) = (agentId, question, deadline);
        (ask.session, ask.key) = (bytes32(requestId), _keyOf(requestId));
        _ledger.request{value: tip}(ask);
    }

    function _decisionOf(uint256 agentId, address proposer, uint256 requestId)
        private
        view
        returns (IDecisions.Decision memory)
    {
        bytes32 key = keccak256(abi.encode(proposer, _keyOf(requestId)));
        return _decisions.getDecision(keccak256(abi.encode(agentId, key)));
    }

    function _keyOf(uint256 requestId) private pure returns (string memory) {
        return string.concat("request-", Strings.toString(requestId));
    }
}
