// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {IPolicies} from "../interfaces/IPolicies.sol";
import {ETH} from "../interfaces/Types.sol";
import {Balances} from "../libraries/Balances.sol";
import {Budgets} from "../libraries/Budgets.sol";
import {Signers} from "../libraries/Signers.sol";
import {Standings} from "../libraries/Standings.sol";
import {IMandates} from "./interfaces/IMandates.sol";
import {IRoles} from "./interfaces/IRoles.sol";
import {IRuns, Line, LineStatus} from "./interfaces/IRuns.sol";
import {Lines} from "./libraries/Lines.sol";
import {RunApprovals} from "./libraries/RunApprovals.sol";

/// @title Pays runs from a funder's wallet, within what the funder has allowed
/// @notice Nothing here trusts the agent's owner, approver, committee or policy. It keeps its own accounts, of gross
/// amounts, since the agent's budgets see only the agent's own balances.
contract Mandates is IMandates, EIP712, ReentrancyGuardTransient {
    using Budgets for Budgets.Book;
    using EnumerableSet for EnumerableSet.AddressSet;
    using Lines for Line[];
    using Standings for IAgentRegistry.Standing;

    /// @dev `book` has one budget, the token's. Payees and approvals are by version, so each grant starts with none.
    struct Stored {
        uint32 version;
        uint32 transfers;
        uint40 end;
        address roles;
        bytes32 roleKey;
        Budgets.Book book;
        mapping(uint32 version => EnumerableSet.AddressSet) payees;
        mapping(uint32 version => mapping(bytes32 runHash => Approval)) approvals;
    }

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    /// @notice Where the keys of lines are kept.
    IRuns public immutable runs;

    mapping(uint256 agentId => mapping(address funder => mapping(address token => Stored))) private _mandates;
    mapping(uint256 agentId => Source[]) private _sources;

    error Miswired(address expected, address actual);

    constructor(IAgentRegistry registry_, IRuns runs_) EIP712("Quorate", "1") {
        require(runs_.mandates() == address(this), Miswired(runs_.mandates(), address(this)));
        registry = registry_;
        runs = runs_;
    }

    /// @inheritdoc IMandates
    function grant(uint256 agentId, address token, Mandate calldata mandate) external {
        uint32 transfers = registry.standingOf(agentId).transfers;
        require(transfers == mandate.transfers, AgentWasTransferred(agentId, mandate.transfers, transfers));
        require(token != ETH && mandate.period != 0 && block.timestamp < mandate.end, InvalidMandate());
        // An agent that funded itself would get round its own payee list.
        require(msg.sender != registry.accountOf(agentId), InvalidMandate());
        if (mandate.roles != address(0)) _requireFundersRoles(mandate.roles, msg.sender);

        Stored storage stored = _mandates[agentId][msg.sender][token];
        uint32 version = ++stored.version;
        if (version == 1) _sources[agentId].push(Source(msg.sender, token));
        (stored.transfers, stored.end) = (transfers, mandate.end);
        (stored.roles, stored.roleKey) = (mandate.roles, mandate.roleKey);
        Budgets.Line storage budget = stored.book.lines[token];
        (budget.perDecision, budget.perPeriod, budget.period) = (mandate.perDecision, mandate.perPeriod, mandate.period);
        for (uint256 i; i < mandate.payees.length; ++i) {
            stored.payees[version].add(mandate.payees[i]);
        }
        emit MandateGranted(agentId, msg.sender, token, version, mandate);
    }

    /// @inheritdoc IMandates
    function revoke(uint256 agentId, address token) external {
        Stored storage stored = _mandates[agentId][msg.sender][token];
        // A funder who names the wrong agent or token must not think that it has ended anything.
        require(stored.version != 0, NoMandate(agentId, msg.sender, token));
        stored.end = 0;
        emit MandateRevoked(agentId, msg.sender, token);
    }

    /// @inheritdoc IMandates
    function approveRun(
        uint256 agentId,
        address funder,
        address token,
        Line[] calldata lines,
        uint40 validUntil,
        bytes calldata signature
    ) external {
        Stored storage stored = _mandates[agentId][funder][token];
        require(_isLive(stored, registry.standingOf(agentId)), NoMandate(agentId, funder, token));
        if (signature.length == 0) {
            require(msg.sender == funder, NotFunder(funder, msg.sender));
        } else {
            bytes32 digest = approvalDigest(agentId, funder, token, lines, validUntil);
            require(Signers.hasSigned(funder, digest, signature), InvalidApproval(funder));
        }

        Approval storage approval = _approvalOf(stored, lines);
        approval.validUntil = validUntil;
        ++approval.nonce;
        emit RunApproved(agentId, funder, token, _hash(lines), validUntil);
    }

    /// @inheritdoc IMandates
    function payFrom(uint256 agentId, address funder, address token, Line[] calldata lines) external nonReentrant {
        require(msg.sender == registry.accountOf(agentId), IRuns.NotAccount(agentId, msg.sender));
        // The owner can call through the account at any time, so the pause is not left to `Decisions`.
        IAgentRegistry.Standing memory standing = registry.standingOf(agentId);
        standing.requireActive(agentId);
        Stored storage stored = _mandates[agentId][funder][token];
        require(_isLive(stored, standing), NoMandate(agentId, funder, token));

        // Keys come before limits, so that `AboveMandate` is said only of lines that the funder could approve.
        runs.record(agentId, funder, token, lines);
        uint256 total = lines.total();
        Approval storage approval = _approvalOf(stored, lines);
        bool approved = block.timestamp <= approval.validUntil;
        if (approved) {
            approval.validUntil = 0;
        } else {
            IPolicies.Hold hold = _judge(stored, token, lines, total);
            require(hold == IPolicies.Hold.None, AboveMandate(hold));
            // It is within `perDecision`, so it fits.
            stored.book.charge(token, uint128(total));
        }
        emit Drawn(agentId, funder, token, total, approved);

        _transfer(stored, funder, token, lines);
    }

    /// @inheritdoc IMandates
    function check(uint256 agentId, address funder, address token, Line[] calldata lines)
        external
        view
        returns (IPolicies.Hold hold, LineStatus[] memory statuses)
    {
        Stored storage stored = _mandates[agentId][funder][token];
        bool live = _isLive(stored, registry.standingOf(agentId));
        hold = live ? _judge(stored, token, lines, lines.total()) : IPolicies.Hold.NoBudget;
        statuses = runs.statusesOf(agentId, funder, lines);
        for (uint256 i; i < lines.length; ++i) {
            if (statuses[i] != LineStatus.Payable) continue;
            if (!live) statuses[i] = LineStatus.NoBudget;
            else if (!stored.payees[stored.version].contains(lines[i].payee)) statuses[i] = LineStatus.PayeeNotListed;
        }
    }

    /// @inheritdoc IMandates
    function getMandate(uint256 agentId, address funder, address token) external view returns (MandateState memory state) {
        Stored storage stored = _mandates[agentId][funder][token];
        Budgets.Line storage budget = stored.book.lines[token];
        Mandate memory mandate = state.mandate;
        (mandate.perDecision, mandate.perPeriod, mandate.period) = (budget.perDecision, budget.perPeriod, budget.period);
        (mandate.end, mandate.transfers) = (stored.end, stored.transfers);
        (mandate.roles, mandate.roleKey) = (stored.roles, stored.roleKey);
        mandate.payees = stored.payees[stored.version].values();
        state.version = stored.version;
        state.live = _isLive(stored, registry.standingOf(agentId));
        (state.spent, state.windowEnd) = stored.book.openWindow(token);
    }

    /// @inheritdoc IMandates
    function sourcesOf(uint256 agentId, uint256 start, uint256 count) external view returns (Source[] memory sources) {
        Source[] storage all = _sources[agentId];
        sources = new Source[](Math.min(count, Math.saturatingSub(all.length, start)));
        for (uint256 i; i < sources.length; ++i) {
            sources[i] = all[start + i];
        }
    }

    /// @inheritdoc IMandates
    function approvalOf(uint256 agentId, address funder, address token, Line[] calldata lines)
        external
        view
        returns (Approval memory)
    {
        return _approvalOf(_mandates[agentId][funder][token], lines);
    }

    /// @inheritdoc IMandates
    function approvalDigest(uint256 agentId, address funder, address token, Line[] calldata lines, uint40 validUntil)
        public
        view
        returns (bytes32)
    {
        Stored storage stored = _mandates[agentId][funder][token];
        uint32 nonce = _approvalOf(stored, lines).nonce;
        return _hashTypedDataV4(RunApprovals.hash(agentId, funder, token, lines, validUntil, stored.version, nonce));
    }

    function _transfer(Stored storage stored, address funder, address token, Line[] calldata lines) private {
        uint256 before = Balances.read(token, funder);
        address roles = stored.roles;
        if (roles == address(0)) {
            lines.pull(token, funder);
        } else {
            _requireFundersRoles(roles, funder);
            lines.transferAs(token, IRoles(roles), stored.roleKey);
        }
        require(Balances.read(token, funder) < before, IRuns.NothingMoved(token));
    }

    /// @dev Every funder's role has this contract as its member, so one funder must never name another's modifier.
    function _requireFundersRoles(address roles, address funder) private view {
        // `IRoles` lacks this function, since TypeChain cannot give types to one of its name.
        bytes memory target = Address.functionStaticCall(roles, abi.encodeWithSignature("target()"));
        require(abi.decode(target, (address)) == funder, NotFundersRoles(roles, funder));
    }

    function _judge(Stored storage stored, address token, Line[] calldata lines, uint256 total)
        private
        view
        returns (IPolicies.Hold)
    {
        EnumerableSet.AddressSet storage payees = stored.payees[stored.version];
        for (uint256 i; i < lines.length; ++i) {
            if (!payees.contains(lines[i].payee)) return IPolicies.Hold.PayeeNotListed;
        }
        return stored.book.judge(token, total);
    }

    /// @dev The count of transfers only rises, so a mandate stays ended if the agent comes back.
    function _isLive(Stored storage stored, IAgentRegistry.Standing memory standing) private view returns (bool) {
        return block.timestamp < stored.end && stored.transfers == standing.transfers;
    }

    function _approvalOf(Stored storage stored, Line[] calldata lines) private view returns (Approval storage) {
        return stored.approvals[stored.version][_hash(lines)];
    }

    function _hash(Line[] calldata lines) private pure returns (bytes32) {
        return keccak256(abi.encode(lines));
    }
}
