// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";
import {IDecisions} from "../interfaces/IDecisions.sol";
import {IPolicies} from "../interfaces/IPolicies.sol";
import {Action, Bound} from "../interfaces/Types.sol";
import {Standings} from "../libraries/Standings.sol";
import {IERC3009} from "./interfaces/IERC3009.sol";
import {IPurchases} from "./interfaces/IPurchases.sol";
import {IRuns} from "./interfaces/IRuns.sol";
import {Purse} from "./Purse.sol";

/// @title Lets a seller take one price from an agent, and returns what it does not take
/// @notice An account must never accept a committee's signature, which could be on a `permit`. So each price goes to
/// a purse of its own, which accepts one digest. Nothing is pooled, so no token's lie reaches another purchase.
contract Purchases is IPurchases {
    using Standings for IAgentRegistry.Standing;

    struct Stored {
        address token;
        uint40 validBefore;
        uint32 epoch;
        bool refunded;
        address caller;
        uint64 agentId;
        bytes32 digest;
    }

    /// @notice The longest that a purchase stays open, in seconds.
    uint32 public constant MAX_LIFETIME = 1 hours;

    bytes32 private constant AUTHORIZATION_TYPEHASH = keccak256(
        "TransferWithAuthorization(address from,address to,uint256 value,"
        "uint256 validAfter,uint256 validBefore,bytes32 nonce)"
    );

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    /// @notice Where policies are looked up.
    IDecisions public immutable decisions;

    /// @notice What each purse is a clone of.
    address public immutable purseImplementation = address(new Purse());

    mapping(address purse => Stored) private _purchases;

    constructor(IAgentRegistry registry_, IDecisions decisions_) {
        registry = registry_;
        decisions = decisions_;
    }

    /// @inheritdoc IPurchases
    function buy(uint256 agentId, Order calldata order) external {
        require(msg.sender == registry.accountOf(agentId), IRuns.NotAccount(agentId, msg.sender));
        IAgentRegistry.Standing memory standing = registry.standingOf(agentId);
        standing.requireActive(agentId);
        address purse = _purseOf(agentId, order.nonce);
        require(_purchases[purse].validBefore == 0, NonceUsed(order.nonce));
        require(order.price != 0 && order.lifetime != 0 && order.lifetime <= MAX_LIFETIME, InvalidOrder());
        // A payment to the account would be a refund that could be timed to hide spending.
        require(order.payee != msg.sender && order.payee != purse && order.caller != address(0), InvalidOrder());
        _requirePayable(agentId, order);
        _requireAuthorizations(order.token);

        uint40 validBefore = uint40(block.timestamp) + order.lifetime;
        bytes32 digest = _digestOf(order, purse, validBefore);
        // It has an account, so it is a minted ID, and fits.
        _purchases[purse] =
            Stored(order.token, validBefore, standing.epoch, false, order.caller, uint64(agentId), digest);
        emit PurchaseOpened(agentId, order.nonce, purse, order.payee, order.token, order.price, validBefore);

        Clones.cloneDeterministic(purseImplementation, _saltOf(agentId, order.nonce));
        SafeERC20.safeTransferFrom(IERC20(order.token), msg.sender, purse, order.price);
    }

    /// @inheritdoc IPurchases
    function refund(uint256 agentId, bytes32 nonce) external {
        address purse = _purseOf(agentId, nonce);
        Stored storage stored = _purchases[purse];
        require(stored.validBefore != 0 && !_isLive(stored), NotRefundable(nonce));
        IERC20 token = IERC20(stored.token);
        uint256 amount = token.balanceOf(purse);
        require(amount != 0, NotRefundable(nonce));
        _requireNoDecision();

        stored.refunded = true;
        emit PurchaseRefunded(agentId, nonce, address(token), amount);
        Purse(purse).send(token, registry.accountOf(agentId), amount);
    }

    /// @inheritdoc IPurchases
    function getPurchase(uint256 agentId, bytes32 nonce) external view returns (Purchase memory purchase) {
        address purse = _purseOf(agentId, nonce);
        Stored storage stored = _purchases[purse];
        if (stored.validBefore == 0) return purchase;
        purchase = Purchase(Status.Lapsed, purse, stored.caller, stored.validBefore);
        if (IERC3009(stored.token).authorizationState(purse, nonce)) purchase.status = Status.Taken;
        else if (stored.refunded) purchase.status = Status.Refunded;
        else if (_isLive(stored)) purchase.status = Status.Open;
    }

    /// @inheritdoc IPurchases
    function accepts(address purse, bytes32 digest, bytes calldata signature) external view returns (bool) {
        Stored storage stored = _purchases[purse];
        // The authorization is public. With no signature, whoever saw it first could spend it on a request of theirs.
        (address signer,,) = ECDSA.tryRecoverCalldata(digest, signature);
        return digest == stored.digest && signer == stored.caller && _isLive(stored);
    }

    /// @dev Judges the order as the plain payment that it amounts to. The limits are left to `Decisions`, since the
    /// approver may lift them. It watches no token that lacks a budget, so an allowance of one could be spent unseen.
    function _requirePayable(uint256 agentId, Order calldata order) private view {
        bytes memory transfer = abi.encodeCall(IERC20.transfer, (order.payee, order.price));
        IPolicies.Hold hold = decisions.preview(agentId, Action(order.token, 0, transfer, address(0), 0), new Bound[](0));
        require(hold != IPolicies.Hold.PayeeNotListed, IRuns.PayeeNotListed(order.payee));
        require(
            hold == IPolicies.Hold.None || hold == IPolicies.Hold.OverDecisionLimit
                || hold == IPolicies.Hold.OverPeriodBudget,
            IRuns.AssetHasNoBudget(order.token)
        );
    }

    function _requireAuthorizations(address token) private view {
        (bool answers,,) =
            LowLevelCall.staticcallReturn64Bytes(token, abi.encodeCall(IERC3009.authorizationState, (address(this), 0)));
        require(answers && LowLevelCall.returnDataSize() == 32, TokenLacksAuthorizations(token));
    }

    /// @dev Budgets see only the net change, so a refund inside an action would hide as much spending. `Decisions`
    /// has no view of its guard. But to execute a decision that does not exist fails for that reason only outside one.
    function _requireNoDecision() private {
        Action memory none;
        try decisions.execute(0, none, new Bound[](0)) {
            revert RefundDuringDecision();
        } catch (bytes memory reason) {
            require(bytes4(reason) == IDecisions.WrongStatus.selector, RefundDuringDecision());
        }
    }

    /// @dev A sale, a move and a new definition each begin an epoch, so the purchase stays void if the agent comes back.
    function _isLive(Stored storage stored) private view returns (bool) {
        if (stored.refunded || block.timestamp >= stored.validBefore) return false;
        IAgentRegistry.Standing memory standing = registry.standingOf(stored.agentId);
        return standing.epoch == stored.epoch && !standing.paused && standing.consented;
    }

    function _digestOf(Order calldata order, address purse, uint40 validBefore) private view returns (bytes32) {
        return MessageHashUtils.toTypedDataHash(
            IERC3009(order.token).DOMAIN_SEPARATOR(),
            keccak256(abi.encode(AUTHORIZATION_TYPEHASH, purse, order.payee, order.price, 0, validBefore, order.nonce))
        );
    }

    function _purseOf(uint256 agentId, bytes32 nonce) private view returns (address) {
        return Clones.predictDeterministicAddress(purseImplementation, _saltOf(agentId, nonce));
    }

    function _saltOf(uint256 agentId, bytes32 nonce) private pure returns (bytes32) {
        return keccak256(abi.encode(agentId, nonce));
    }
}
